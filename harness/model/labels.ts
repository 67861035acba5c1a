import type { Verdict } from "./verdict.ts";

/** What a labelled solution must do. AC is always allowed. */
export interface Expectation {
  label: string;
  allowed: Verdict[];
  /** One of these must occur, unless there are none. */
  required: Verdict[];
}

const overLimit: Verdict[] = ["TLE", "MLE", "OLE"];
const anyFailure: Verdict[] = ["WA", "PE", "RE", ...overLimit];

function only(label: string, ...verdicts: Verdict[]): Expectation {
  return { label, allowed: verdicts, required: verdicts };
}

/** By the name of the folder under `solutions/`. */
export const labels = {
  accepted: only("accepted"),
  "brute-force": { label: "brute-force", allowed: overLimit, required: [] },
  "wrong-answer": only("wrong-answer", "WA"),
  "time-limit": only("time-limit", "TLE"),
  "memory-limit": only("memory-limit", "MLE"),
  "runtime-error": only("runtime-error", "RE"),
  rejected: only("rejected", ...anyFailure),
} satisfies Record<string, Expectation>;

export type Label = keyof typeof labels;

/** Kattis knows four verdicts: it counts PE as WA, and too much memory or output as a crash. */
export function onKattis({ label, allowed, required }: Expectation): Expectation {
  const kin: Partial<Record<Verdict, Verdict[]>> = { WA: ["PE"], RE: ["MLE", "OLE"] };
  const widen = (verdicts: Verdict[]): Verdict[] => [
    ...new Set(verdicts.flatMap((each) => [each, ...(kin[each] ?? [])])),
  ];
  return { label, allowed: widen(allowed), required: widen(required) };
}
