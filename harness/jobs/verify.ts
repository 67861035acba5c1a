import { shown } from "../files/paths.ts";
import type { Failure } from "../judge/failure.ts";
import { checkOutput } from "../judge/output-verdict.ts";
import type { Listener, Session } from "../judge/session.ts";
import { Interrupted } from "../model/error.ts";
import { type Expectation, labels } from "../model/labels.ts";
import type { Options } from "../model/options.ts";
import { inParallel } from "../model/parallel.ts";
import type { Case, Labelled, Problem } from "../model/problem.ts";
import { type Report, type ReportedError, type Result, unjudged } from "../model/result.ts";
import { isRejection, type Verdict } from "../model/verdict.ts";
import type { Item, Target } from "../problem/target.ts";
import { whyUnsupported } from "../program/languages/registry.ts";
import { Aids, oracleAnswers } from "../search/aids.ts";
import { TooSlow } from "../search/properties.ts";
import { type Findings, runBatch } from "./batch.ts";
import { requireJudgeable, selectedCases, withFlags } from "./configure.ts";
import { withDerivedLimit } from "./derived-limit.ts";
import { reportedError } from "./fault.ts";
import { specialJudge } from "./grading-context.ts";
import type { InquiryPlan } from "./inquiry.ts";
import { planFor } from "./judge-all.ts";
import { judgeSolution } from "./judge-solution.ts";
import { replayCommand } from "./replay.ts";
import { inputOf } from "./stored-cases.ts";

const bruteForceLimitMs = 500;

/** `judge verify`: are the inputs valid, do the answers agree, and does each solution get its label? */
export function verifyAll(items: Item[], options: Options, listener?: Listener): Promise<Report> {
  return runBatch(items, options, listener, async (session, target, findings) => {
    const flagged = withFlags(target.problem, options);
    requireJudgeable(flagged);
    const cases = await selectedCases(flagged, options);
    const aids = new Aids(session, flagged, options);
    try {
      findings.errors.push(...(await faultsInCases(session, flagged, cases, aids)));
      const problem = options.timeLimitMs ? flagged : await withDerivedLimit(session, flagged, aids);
      for (const labelled of labelledOf(target)) {
        await verifySolution(
          { session, problem, aids, cases, options },
          { ...target, solution: labelled },
          labelled,
          findings,
        );
      }
      findings.results[0]?.notes.unshift(...problem.notes);
    } finally {
      await aids.close();
    }
  });
}

function labelledOf({ problem, solution }: Target): Labelled[] {
  const trusted =
    solution && problem.layout === "folder" ? [solution] : [...problem.solutions, ...problem.references];
  const all = [
    ...trusted.map((source) => ({ ...source, expectation: labels.accepted })),
    ...problem.labelled,
  ];
  return [...new Map(all.map((each) => [each.file, each])).values()];
}

async function faultsInCases(
  session: Session,
  problem: Problem,
  cases: Case[],
  aids: Aids,
): Promise<ReportedError[]> {
  const oracle = problem.interactor ? undefined : await aids.oracle();
  const checker = oracle && (await specialJudge(session, problem, "checker"));
  let isOracleQuick = true;
  const faults = await inParallel(cases, session.pool.jobs, async (each): Promise<ReportedError[]> => {
    session.status(`${problem.id}: checking ${each.name}`);
    const input = await inputOf(each, aids);
    const nameOf = (content: Case["input"] | undefined): string =>
      content && "path" in content ? shown(content.path) : each.name;
    const objection = await aids.whyInvalid(input, { args: each.inputValidatorFlags });
    if (objection)
      return [
        {
          message: `${nameOf(each.input)} is not a valid input. Mend or remove it. ${objection}`,
          file: nameOf(each.input),
        },
      ];
    if (!oracle || !each.answer || !isOracleQuick) return [];
    try {
      const output = await oracleAnswers(oracle).stored(input, each.name);
      const data = { name: each.name, input, answer: each.answer, flags: [], signal: session.signal };
      const outcome = await session.pool.withWorker((worker) =>
        checkOutput({ problem, checker }, worker, data, output),
      );
      const file = nameOf(each.answer);
      return outcome?.verdict === "AC"
        ? []
        : [{ message: `${file} differs from the answer of ${shown(oracle.file)}. Mend one of them.`, file }];
    } catch (error) {
      if (!(error instanceof TooSlow)) throw error;
      isOracleQuick = false;
      problem.notes = [
        ...problem.notes,
        `The oracle is too slow for ${each.name}; it and later answers were not checked against it.`,
      ];
      return [];
    }
  });
  return faults.flat();
}

interface Setting {
  session: Session;
  problem: Problem;
  aids: Aids;
  cases: Case[];
  options: Options;
}

async function verifySolution(
  setting: Setting,
  target: Target,
  source: Labelled,
  findings: Findings,
): Promise<void> {
  const { problem, aids, cases } = setting;
  const { expectation } = source;
  const result: Result = { ...unjudged(problem.id, shown(source.file)), label: expectation.label };
  findings.results.push(result);
  result.reason = source.unsupported ?? whyUnsupported(source);
  if (result.reason) return;

  const isBruteForce = expectation.label === labels["brute-force"].label;
  const timeLimitMs =
    setting.options.timeLimitMs ??
    (isBruteForce ? Math.min(bruteForceLimitMs, problem.timeLimitMs) : undefined);
  const options = { ...setting.options, timeLimitMs };
  const usual = planFor("test", options);
  const plan = (failures: Failure[]): InquiryPlan | undefined => {
    const isDecided = failures.some(
      ({ verdict }) => expectation.required.includes(verdict) || !expectation.allowed.includes(verdict),
    );
    if (isDecided || !aids.canGenerate || !usual) return undefined;
    return { ...usual, budget: expectation.allowed.length === 0 ? usual.budget : undefined };
  };
  try {
    await judgeSolution({ ...setting, source, options, plan }, result);
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    findings.errors.push(reportedError(error));
    result.reason = "it could not be judged";
    return;
  }
  if (isBruteForce) result.limitsReason = "a short limit, for a brute force";
  if (result.counterexample)
    result.counterexample.replay = replayCommand("test", target, result.counterexample, options);
  if (result.verdict === null) return;
  const samples = isBruteForce ? cases.filter(({ sample }) => sample).map(({ name }) => name) : [];
  result.reason = whyNotAsLabelled(result, expectation, samples);
  result.asLabelled = result.reason === undefined;
}

function whyNotAsLabelled(
  result: Result,
  { label, allowed, required }: Expectation,
  mustPass: string[],
): string | undefined {
  const seen = [
    ...result.cases,
    { name: "a generated input", verdict: result.counterexample?.verdict ?? result.verdict },
  ];
  const isForbidden = (name: string, verdict: Verdict): boolean =>
    !allowed.includes(verdict) || mustPass.includes(name);
  const stray = seen.find(
    ({ name, verdict }) => verdict && isRejection(verdict) && isForbidden(name, verdict),
  );
  if (stray)
    return `it is labelled ${label}, but got ${stray.verdict}${stray.verdict === "CE" ? "" : ` on ${stray.name}`}`;
  const isMet = required.length === 0 || seen.some(({ verdict }) => verdict && required.includes(verdict));
  return isMet ? undefined : `it is labelled ${label}, but never got ${required.join(" or ")}`;
}
