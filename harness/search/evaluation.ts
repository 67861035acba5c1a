import type { Failure } from "../judge/failure.ts";
import { isSameFinding } from "../judge/finding.ts";
import type { HelperFault } from "../judge/helper.ts";
import type { Answer } from "../model/answer.ts";
import type { Verdict } from "../model/verdict.ts";
import type { TestInput } from "./roles.ts";

/** What came of one input. `input` holds the bytes that were really run, and `timeMs` what the solution took. */
export type Evaluation = { input: TestInput; timeMs?: number } & (
  | { kind: "invalid"; reason: string }
  /** A validator made the input, and the references do not vouch for it. `verdict` is what it would have shown. */
  | { kind: "dropped"; reason: string; verdict?: Verdict }
  | { kind: "passed"; answer: Answer; isWarm: boolean }
  | Omit<Failed, "input">
  /** The solution needs more time than it was given. */
  | { kind: "unfinished" }
  | { kind: "helperFault"; fault: HelperFault }
);

/** A failure that may be no more than a warm runner's guess. */
export interface Failed {
  kind: "failed";
  input: TestInput;
  answer: Answer;
  verdict: Verdict;
  isWarm: boolean;
  /** Present if the solution ran in a real process. */
  failure?: Failure;
}

/** A failure for which real processes vouch: the solution, the validators and the reference. */
export interface Confirmed extends Failed {
  failure: Failure;
  /** Whether the solution has also passed on this input. */
  isFlaky?: boolean;
}

/** The shortest first, and among equals the earliest in order. */
export function shortestFirst<T extends { input: TestInput }>(items: T[]): T[] {
  return items.toSorted(
    ({ input: a }, { input: b }) => a.bytes.length - b.bytes.length || a.bytes.compare(b.bytes),
  );
}

/** The same verdict, and under sanitizers the same finding. */
export function failsAlike(one: Failed, other: Failed): boolean {
  return one.verdict === other.verdict && isSameFinding(one.failure?.finding, other.failure?.finding);
}
