import { isBlank } from "../files/content.ts";
import { shown } from "../files/paths.ts";
import type { CaseData } from "../judge/checker.ts";
import { Grader, type GradingContext, type Judgement } from "../judge/grader.ts";
import { HelperFault } from "../judge/helper.ts";
import { limitsInForce } from "../judge/rules.ts";
import { contentOf } from "../model/answer.ts";
import { Interrupted, JudgeError } from "../model/error.ts";
import { remembered } from "../model/lazy.ts";
import { helperLimits, type Limits, MiB } from "../model/limits.ts";
import type { Options } from "../model/options.ts";
import type { Problem, Source } from "../model/problem.ts";
import { generatedOrigin, timeOf, type Usage, unmeasured } from "../model/result.ts";
import { formatTime } from "../model/units.ts";
import { isRejection, type Verdict } from "../model/verdict.ts";
import { languageOf } from "../program/languages/registry.ts";
import { CompileError } from "../program/program.ts";
import { referencesFor } from "../search/helpers.ts";
import { type CrossCheck, noRoom, type Oracle } from "../search/roles.ts";
import { type Derivation, limitFrom } from "./derived-limit.ts";
import { buildSolution } from "./grading-context.ts";

interface ReferenceRun {
  usage: Usage;
  limits: Limits;
}

/** How much of a limit a reference may use, and still be well within it. */
const shares = { time: 1 / 3, memory: 1 / 2 };
/** A judge's own cases are seldom the hardest, and its machine is another, so a first TLE must be by this factor. */
const timeMargin = 2;

/**
 * A validator may allow more than its problem does. So a failure on its input stands only if every
 * reference passes there, and a TLE or an MLE only if one of them is well within that limit.
 */
export function crossCheckFor(context: GradingContext, oracle: Oracle, flags: Options): CrossCheck {
  const { problem, solution, limits } = context;
  const references = referencesFor(problem, solution.file);
  // A real judge has accepted it, so where it differs from the others the references do not agree.
  const isAccepted =
    references.length < problem.references.length &&
    ["kattis", "polygon", "catalog"].includes(problem.layout);
  const oracleIsReference = references.some(({ file }) => file === oracle.file);
  const derivation = flags.timeLimitMs ? undefined : problem.derivedTime;
  const graders = new Map<Source, Promise<Grader | undefined>>();
  let isClearlySlow = false;

  /** Their runs, or else why one of them does not pass. */
  const runsOf = async (sources: Source[], data: CaseData): Promise<ReferenceRun[] | string> => {
    const runs: ReferenceRun[] = [];
    for (const source of sources) {
      const grader = await remembered(graders, source, () => graderFor(source, context, flags));
      try {
        const own = await grader?.judgeAlone(data);
        if (own && isRejection(own.verdict)) return `${shown(source.file)} gets ${own.verdict}`;
        if (own && grader) runs.push({ usage: own.run, limits: grader.context.limits });
      } catch (error) {
        if (!(error instanceof HelperFault)) throw error;
        return `the checker fails on the output of ${shown(source.file)}`;
      }
    }
    return runs;
  };

  const whyReferencesObject = async (
    data: CaseData & { input: Buffer },
    verdict: Verdict,
  ): Promise<string | undefined> => {
    const needsRoom = verdict === "TLE" || verdict === "MLE";
    const derived = verdict === "TLE" ? derivation : undefined;
    if (isAccepted) return "it is itself one of the references";
    // The one that gave the answer may be a brute force, whose own limits matter only to such a verdict.
    const runs = await runsOf(
      references.filter(({ file }) => needsRoom || file !== oracle.file),
      data,
    );
    if (typeof runs === "string") return runs;
    const isSeconded = runs.length > (needsRoom && oracleIsReference ? 1 : 0);
    if (!isSeconded && isUnexpectedlyBlank(data, problem))
      return "the reference prints nothing, and no stored answer is empty";
    if (derived && runs.length > 0) return whyLimitIsUnfair(context, derived, runs, data);
    if (references.length === 0 && verdict === "TLE") {
      const startMs = performance.now();
      await oracle.answer(data.input, { exactness: "exact", signal: data.signal });
      runs.push({ usage: { ...unmeasured, wallTimeMs: performance.now() - startMs }, limits });
    }
    const hasRoom = !needsRoom || runs.some((run) => isWellWithin(run, verdict));
    return hasRoom ? undefined : noRoom;
  };

  return async ({ input, answer, verdict }, signal) => {
    const data = { name: generatedOrigin, input: input.bytes, answer, flags: [], signal };
    const objection = await whyReferencesObject(data, verdict);
    if (objection || verdict !== "TLE" || isClearlySlow) return objection;
    const roomier = await judgeWithin(timeMargin * limits.timeLimitMs, context, data);
    isClearlySlow = isRejection(roomier.verdict);
    return isClearlySlow
      ? undefined
      : `it is right in ${formatTime(timeOf(roomier.run))}, less than twice the limit`;
  };
}

/** A reference often prints nothing on an edge case that its author overlooked. */
function isUnexpectedlyBlank(data: CaseData, { cases }: Problem): boolean {
  const content = contentOf(data.answer);
  return content !== undefined && isBlank(content) && !cases.some(({ answer }) => answer && isBlank(answer));
}

/** A limit that is derived from times on the stored cases says little about a harder input. */
async function whyLimitIsUnfair(
  context: GradingContext,
  derivation: Derivation,
  runs: ReferenceRun[],
  data: CaseData,
): Promise<string | undefined> {
  const times = runs.map(({ usage }) => timeOf(usage));
  const timeLimitMs = Math.max(limitFrom(Math.max(...times), derivation), Math.min(...times) / shares.time);
  if (timeLimitMs <= context.limits.timeLimitMs) return undefined;
  const { verdict } = await judgeWithin(timeLimitMs, context, data);
  return verdict === "TLE"
    ? undefined
    : `the references' times there call for a limit of ${formatTime(timeLimitMs)}`;
}

function judgeWithin(timeLimitMs: number, context: GradingContext, data: CaseData): Promise<Judgement> {
  return new Grader({ ...context, limits: { ...context.limits, timeLimitMs } }).judgeAlone(data);
}

function isWellWithin({ usage, limits }: ReferenceRun, verdict: Verdict): boolean {
  return verdict === "TLE"
    ? timeOf(usage) <= shares.time * limits.timeLimitMs
    : (usage.peakMemoryBytes ?? Infinity) <= shares.memory * limits.memoryLimitMiB * MiB;
}

/** Undefined for one that cannot be built here, and so has no say. */
async function graderFor(
  source: Source,
  context: GradingContext,
  flags: Options,
): Promise<Grader | undefined> {
  const { session, problem } = context;
  try {
    const solution = await buildSolution(session, problem, source, {});
    const { limits } = limitsInForce(problem, languageOf(source).family, flags);
    const leastMs = problem.derivedTime && !flags.timeLimitMs ? helperLimits.timeLimitMs : 0;
    return new Grader({
      ...context,
      solution,
      limits: { ...limits, timeLimitMs: Math.max(limits.timeLimitMs, leastMs) },
    });
  } catch (error) {
    if (error instanceof Interrupted || !(error instanceof CompileError || error instanceof JudgeError))
      throw error;
    return undefined;
  }
}
