import { shown } from "../files/paths.ts";
import { bySize, type Failure, toCounterexample } from "../judge/failure.ts";
import { Grader } from "../judge/grader.ts";
import { hintsFor } from "../judge/hints.ts";
import { limitsInForce } from "../judge/rules.ts";
import type { Session } from "../judge/session.ts";
import { lazy } from "../model/lazy.ts";
import type { Options } from "../model/options.ts";
import type { Case, Problem, Source } from "../model/problem.ts";
import { profiles } from "../model/profiles.ts";
import type { Result } from "../model/result.ts";
import { isRejection } from "../model/verdict.ts";
import { baekjoonJavaWarnings, node16Warnings } from "../program/languages/portability.ts";
import { inDialect, languageOf } from "../program/languages/registry.ts";
import { CompileError } from "../program/program.ts";
import type { Aids, Answers } from "../search/aids.ts";
import { buildGradingContext } from "./grading-context.ts";
import { Inquiry, type InquiryPlan } from "./inquiry.ts";
import { StoredRun } from "./stored-cases.ts";

export interface JudgingRequest {
  session: Session;
  problem: Problem;
  aids: Aids;
  source: Source;
  cases: Case[];
  options: Options;
  /** What to do after the stored cases, given how they failed. */
  plan(failures: Failure[]): InquiryPlan | undefined;
  /** A case to try before the others, and whom to tell if it fails. */
  lookFirst?: { at: Case; tell(failure: Failure): void };
}

/**
 * Judges one solution: builds it, runs the stored cases, then searches and shrinks. `result` is filled
 * as far as the work got, even when an error or an interruption is thrown.
 */
export async function judgeSolution(request: JudgingRequest, result: Result): Promise<Inquiry | undefined> {
  const { problem, aids, source, cases, options, lookFirst } = request;
  const grader = await graderFor(request, result);
  if (!grader) return undefined;
  const answers = lazy(() => answersFor(problem, aids, source));

  if (lookFirst) {
    const glimpse = new StoredRun(grader, [lookFirst.at], {});
    await glimpse.run(aids, answers);
    glimpse.failures.forEach(lookFirst.tell);
  }
  const stored = new StoredRun(grader, cases, options);
  let inquiry: Inquiry | undefined;
  let isComplete = false;
  try {
    await stored.run(aids, answers);
    const plan = request.plan(stored.failures);
    if (plan) {
      inquiry = new Inquiry(grader, aids, await answers(), plan, options.isolate ?? false);
      await inquiry.run(stored.failures);
    }
    isComplete = true;
    return inquiry;
  } finally {
    await inquiry?.close();
    conclude(result, grader, stored, inquiry, isComplete);
  }
}

async function graderFor(
  { session, problem, source, options }: JudgingRequest,
  result: Result,
): Promise<Grader | undefined> {
  const language = options.command
    ? ({ name: "command", family: "command" } as const)
    : languageOf(inDialect(source, profiles[problem.profile]));
  const { limits, reason } = limitsInForce(problem, language.family, options);
  Object.assign(result, { language: language.name, limits, limitsReason: reason });
  try {
    const context = await buildGradingContext(session, problem, source, options);
    const warn = { node: node16Warnings, java: baekjoonJavaWarnings }[language.family as string];
    if (problem.profile === "baekjoon" && warn) result.hints.push(...warn(context.solution.text));
    return new Grader({ ...context, limits });
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    Object.assign(result, { verdict: "CE", compilerOutput: error.message });
    return undefined;
  }
}

/** A checker on a problem that has no answers anywhere must be one that needs none. */
async function answersFor(problem: Problem, aids: Aids, source: Source): Promise<Answers | undefined> {
  const { checker, interactor, references, cases } = problem;
  if (interactor) return undefined;
  const answers = await aids.answersFor(source.file);
  if (answers || !checker || references.length > 0 || cases.some(({ answer }) => answer)) return answers;
  const nothing = async (): Promise<Buffer> => Buffer.alloc(0);
  return { file: checker.file, generated: nothing, stored: nothing };
}

function conclude(
  result: Result,
  grader: Grader,
  stored: StoredRun,
  inquiry: Inquiry | undefined,
  isComplete: boolean,
): void {
  const { solution, limits } = grader.context;
  const [first] = stored.failures;
  result.cases = stored.results;
  result.property = inquiry?.summary ?? null;
  result.notes.push(...(inquiry?.notes ?? []));

  const smallest =
    inquiry?.best?.failure ?? bySize(stored.failures.filter(({ verdict }) => verdict === first.verdict))[0];
  if (smallest) {
    result.verdict = result.cases.find(({ verdict }) => isRejection(verdict))?.verdict ?? smallest.verdict;
    result.counterexample = {
      ...toCounterexample(smallest, inquiry?.isValidated ?? false),
      shrunkFromBytes: inquiry?.shrunkFromBytes,
    };
    // A tiny input can fit a hint by chance, or be too small to show one, so the first failure has its say.
    const [fromSmallest, fromFirst] = [smallest, first ?? smallest].map((each) =>
      hintsFor(each, solution, limits),
    );
    result.hints.unshift(...(fromSmallest.length > 0 ? fromSmallest : fromFirst));
  } else if (isComplete) {
    const hasCompared =
      result.cases.some(({ verdict }) => verdict === "AC") || (result.property?.compared ?? 0) > 0;
    result.verdict = hasCompared ? "AC" : null;
    result.reason = hasCompared
      ? undefined
      : `there is no answer to compare the output of ${shown(solution.file)} with`;
  }
}
