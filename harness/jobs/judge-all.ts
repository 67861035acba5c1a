import { randomInt } from "node:crypto";
import { basename } from "node:path";
import { isInside, isSameFile, shown } from "../files/paths.ts";
import type { Failure } from "../judge/failure.ts";
import type { Listener, Session } from "../judge/session.ts";
import { JudgeError } from "../model/error.ts";
import type { Options } from "../model/options.ts";
import type { Case, Problem } from "../model/problem.ts";
import { type Counterexample, type Report, unjudged } from "../model/result.ts";
import { exceedsLimit } from "../model/verdict.ts";
import type { Item, Target } from "../problem/target.ts";
import { Aids } from "../search/aids.ts";
import { budgets } from "../search/minimise.ts";
import { generated } from "../search/trial.ts";
import { type Findings, runBatch } from "./batch.ts";
import { isSelective, requireJudgeable, selectedCases, solutionOf, withFlags } from "./configure.ts";
import { withDerivedLimit } from "./derived-limit.ts";
import type { InquiryPlan } from "./inquiry.ts";
import { judgeSolution } from "./judge-solution.ts";
import { saveRegression } from "./regression.ts";
import { replayCommand } from "./replay.ts";

export type Mode = "test" | "stress";

const defaultRuns = 200;
const defaultStressMs = 10_000;

export interface TestOptions extends Options {
  /** The counterexample of the run before, which is tried first. */
  lastFailure?: Counterexample;
}

/** `judge test` and `judge stress`, which differ in how long they search and in what they save. */
export function judgeAll(
  mode: Mode,
  items: Item[],
  given: TestOptions,
  listener?: Listener,
): Promise<Report> {
  const options = { ...given, seed: given.seed ?? (mode === "test" ? 1 : randomInt(1, 1_000_000_000)) };
  return runBatch(items, options, listener, (session, target, findings) =>
    judgeOne(mode, session, target, options, findings, listener),
  );
}

export async function judgeOne(
  mode: Mode,
  session: Session,
  target: Target,
  options: TestOptions,
  findings: Findings,
  listener?: Listener,
): Promise<void> {
  const flagged = withFlags(target.problem, options);
  if (mode === "stress") requireGenerator(flagged, options);
  requireJudgeable(flagged);
  const source = solutionOf(target, options);
  const cases = await selectedCases(flagged, options);
  const result = unjudged(
    flagged.id,
    options.command && !target.solution ? options.command : shown(source.file),
  );
  findings.results.push(result);

  const aids = new Aids(session, flagged, options);
  try {
    const plan = planFor(mode, options);
    if (plan && plan.runs > 0 && aids.canGenerate) aids.prepare(source.file);
    const problem = options.timeLimitMs ? flagged : await withDerivedLimit(session, flagged, aids);
    result.notes.push(...attemptNotes(problem, source.file), ...problem.notes);
    const tell = ({ verdict, origin }: Failure): void =>
      listener?.({ type: "notice", text: `Still ${verdict} on ${origin}.` });
    const at = options.lastFailure && caseFor(options.lastFailure, cases);
    const planAfter = ([failure]: Failure[]): InquiryPlan | undefined => {
      const isSettled =
        failure && (options.bail || (mode === "test" && exceedsLimit(failure.verdict) && !options.all));
      return isSettled || (!failure && !aids.canGenerate) ? undefined : plan;
    };
    const request = {
      session,
      problem,
      aids,
      source,
      cases,
      options,
      plan: planAfter,
      lookFirst: at && { at, tell },
    };
    const inquiry = await judgeSolution(request, result);
    if (mode === "stress" && options.save !== false && inquiry) saveRegression(problem, inquiry, result);
  } finally {
    await aids.close();
    if (result.counterexample)
      result.counterexample.replay = replayCommand(mode, target, result.counterexample, options);
  }
}

export function planFor(mode: Mode, options: Options): InquiryPlan | undefined {
  if (isSelective(options)) return undefined;
  const isOpenEnded = mode === "stress" || options.durationMs !== undefined;
  return {
    seed: options.seed ?? 1,
    runs: options.runs ?? (isOpenEnded ? Infinity : defaultRuns),
    durationMs:
      options.durationMs ?? (mode === "stress" && options.runs === undefined ? defaultStressMs : Infinity),
    budget: budgets[mode],
  };
}

function requireGenerator({ id, properties, generators }: Problem, options: Options): void {
  if (properties || generators.length > 0) return;
  const also = options.reference ? "" : " and --reference FILE";
  throw new JudgeError(
    `${id} has no generator to stress with. Give --generator FILE${also}, or write a properties.ts.`,
  );
}

function attemptNotes({ attempts, folder }: Problem, judged: string): string[] {
  if (attempts.length === 0 || attempts.some((attempt) => isSameFile(attempt, judged))) return [];
  const name = isInside(judged, folder) ? basename(judged) : shown(judged);
  return [`Judging ${name}, not your ${attempts.map(shown).join(" or ")}.`];
}

function caseFor({ origin, input, truncated }: Counterexample, cases: Case[]): Case | undefined {
  if (origin !== generated) return cases.find(({ name }) => name === origin);
  return truncated ? undefined : { name: "the last failure", sample: false, input: Buffer.from(input) };
}
