/** Turns what the stored cases and the search have shown into one result. */
import { shown } from "../files/paths.ts";
import { caseEncodingHints, sourceEncodingHints } from "../judge/encoding-hints.ts";
import { bySize, type Failure, toCounterexample } from "../judge/failure.ts";
import type { Grader } from "../judge/grader.ts";
import { hintsFor, severalAnswersHints } from "../judge/hints.ts";
import type { Case } from "../model/problem.ts";
import type { Result } from "../model/result.ts";
import { count } from "../model/units.ts";
import type { SearchResult } from "../search/find-counterexample.ts";
import type { StatedInput } from "../search/stated-input.ts";
import type { Explanation } from "./explain.ts";
import { storedInputBytes, tooSlowReason } from "./grade-cases.ts";
import type { StoredRun } from "./stored-cases.ts";

export interface Evidence {
  grader: Grader;
  cases: Case[];
  stored: StoredRun;
  search?: SearchResult;
  /** Whether the search had a validator. */
  isValidated: boolean;
  stated?: Pick<StatedInput, "valuesOf">;
  isFlaky: boolean;
  explanation?: Explanation;
}

/** A verdict to show while the work goes on. */
export function provisional(begun: Result, failure: Failure): Result {
  return { ...begun, verdict: failure.verdict, counterexample: toCounterexample(failure, false), hints: [] };
}

/** The smallest failure that is known. */
export function shownFailure({ stored: { failures }, search }: Evidence): Failure | undefined {
  return (
    search?.best?.failure ?? bySize(failures.filter(({ verdict }) => verdict === failures[0].verdict))[0]
  );
}

/** Unless the work `isComplete`, the absence of a failure is no verdict. */
export function concluded(begun: Result, evidence: Evidence, isComplete: boolean): Result {
  const { stored, search, cases, grader } = evidence;
  const { results } = stored;
  const unanswered = results.filter(({ reason }) => reason === tooSlowReason).length;
  const unsanitized = grader.context.sanitizer?.unfinished ?? 0;
  const largestInputBytes = cases
    .filter((each, index) => results[index].wallTimeMs !== null && !("printedBy" in each.input))
    .reduce((most, each) => Math.max(most, storedInputBytes(each)), search?.summary?.largestInputBytes ?? 0);
  const notes = [
    ...begun.notes,
    ...(unanswered > 0
      ? [
          `The answer took too long for ${count(unanswered, "stored case")}, which checked only crashes and limits.`,
        ]
      : []),
    ...(search?.notes ?? []),
    ...(unsanitized > 0 ? [`The sanitizers were too slow to finish ${count(unsanitized, "input")}.`] : []),
    ...(evidence.explanation?.notes ?? []),
  ];
  const result = { ...begun, cases: results, property: search?.summary ?? null, largestInputBytes, notes };
  const failure = shownFailure(evidence);
  if (failure) return rejected(result, evidence, failure);
  if (!isComplete) return result;
  const hasCompared = results.some(({ verdict }) => verdict === "AC") || (result.property?.compared ?? 0) > 0;
  if (hasCompared) return { ...result, verdict: "AC" };
  const reason = `there is no answer to compare the output of ${shown(grader.context.solution.file)} with`;
  return { ...result, reason };
}

function rejected(result: Result, evidence: Evidence, smallest: Failure): Result {
  const { stored, search, grader, isValidated, isFlaky, explanation } = evidence;
  const { problem, solution, limits } = grader.context;
  const first = stored.failures[0] ?? smallest;
  // A tiny input can fit a hint by chance, or be too small to show one, so the first failure has its say.
  const [fromSmallest, fromFirst] = [smallest, first].map((each) => hintsFor(each, solution, limits));
  const flakyHint =
    "It is flaky: the same input has also passed. Look for uninitialised memory, randomness, threads or the clock.";
  // What has been seen to make it pass outweighs what its output suggests.
  const candidates = [isFlaky ? [flakyHint] : [], explanation?.hints ?? [], fromSmallest, fromFirst];
  const ownHints =
    candidates.find(({ length }) => length > 0) ?? severalAnswersHints(smallest, problem.statement);
  const example = toCounterexample(smallest, isValidated && search?.best !== undefined);
  const isWhole = Buffer.byteLength(example.input) === example.inputBytes;
  const source = search?.best?.input.source;
  const fromValidator = source?.isFromValidator && shown(source.file);
  const origin = `The input was made from the validator, ${fromValidator}. If the statement rules it out, make the validator stricter, or give --no-validator-inputs.`;
  return {
    ...result,
    notes: [...result.notes, ...(fromValidator ? [origin] : [])],
    verdict: first.verdict,
    growth: explanation?.growth,
    counterexample: {
      ...example,
      values: isWhole ? evidence.stated?.valuesOf(example.input) : undefined,
      shrunkFromBytes: search?.best === search?.start ? undefined : search?.start?.input.bytes.length,
      finding: example.finding ?? explanation?.finding,
      fromValidator,
      flaky: isFlaky || undefined,
    },
    hints: [...ownHints, ...sourceEncodingHints(solution.file), ...caseEncodingHints(first), ...result.hints],
  };
}

/** The line with which an AC admits that it has not looked at the largest inputs. */
export function untestedNotes(
  { verdict, property }: Result,
  { layout, cases, generates }: { layout: string; cases: Case[]; generates: boolean },
): string[] {
  // A package's secret cases are the real judge's own.
  const hasRealData = ["kattis", "polygon"].includes(layout) && cases.some(({ sample }) => !sample);
  if (verdict !== "AC" || property?.reachedMaximum || hasRealData) return [];
  const searched =
    property?.reachedMaximum === false ? "No input came near the maximum" : "No maximum input is known";
  return [`${generates ? searched : "Only stored cases were run"}, so speed and overflow are untested.`];
}
