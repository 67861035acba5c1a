import { createHash } from "node:crypto";
import { isCompared } from "../model/answer.ts";
import type { PropertyResult } from "../model/result.ts";
import type { Evaluation } from "./evaluation.ts";

type Counts = Pick<
  PropertyResult,
  "runs" | "warmRuns" | "compared" | "tooSlowToAnswer" | "distinctInputs" | "largestInputBytes"
>;

/** Past this many, every input is taken to be new, so that memory stays flat. */
const mostRemembered = 2_000_000;

/** Counts how far a search has looked. */
export class Coverage {
  readonly counts: Counts = {
    runs: 0,
    warmRuns: 0,
    compared: 0,
    tooSlowToAnswer: 0,
    distinctInputs: 0,
    largestInputBytes: 0,
  };
  private readonly seen = new Set<number>();

  add({ input: { bytes }, answer, isWarm }: Extract<Evaluation, { kind: "passed" | "failed" }>): void {
    const { counts, seen } = this;
    counts.runs++;
    counts.warmRuns += Number(isWarm);
    counts.compared += Number(isCompared(answer));
    counts.tooSlowToAnswer += Number(answer.kind === "tooSlow");
    counts.largestInputBytes = Math.max(counts.largestInputBytes, bytes.length);
    const fingerprint = fingerprintOf(bytes);
    if (seen.has(fingerprint)) return;
    counts.distinctInputs++;
    if (seen.size < mostRemembered) seen.add(fingerprint);
  }
}

function fingerprintOf(bytes: Buffer): number {
  return createHash("sha1").update(bytes).digest().readUIntBE(0, 6);
}
