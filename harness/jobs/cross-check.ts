import { isSameFile, shown } from "../files/paths.ts";
import { Grader, type GradingContext } from "../judge/grader.ts";
import { HelperFault } from "../judge/helper.ts";
import { limitsInForce } from "../judge/rules.ts";
import { Interrupted, JudgeError } from "../model/error.ts";
import { remembered } from "../model/lazy.ts";
import { type Limits, MiB } from "../model/limits.ts";
import type { Options } from "../model/options.ts";
import type { Source } from "../model/problem.ts";
import { generatedOrigin, timeOf, type Usage, unmeasured } from "../model/result.ts";
import { isRejection, type Verdict } from "../model/verdict.ts";
import { languageOf } from "../program/languages/registry.ts";
import { CompileError } from "../program/program.ts";
import type { CrossCheck, Oracle } from "../search/roles.ts";
import { buildSolution } from "./grading-context.ts";

/** How much of a limit a reference may use, and still be well within it. */
const shares = { time: 1 / 3, memory: 1 / 2 };

/**
 * A validator may allow more than its problem does. So a failure on its input stands only if every
 * reference passes there, and a TLE or an MLE only if one of them is well within that limit.
 */
export function crossCheckFor(context: GradingContext, oracle: Oracle, flags: Options): CrossCheck {
  const references = context.problem.references.filter(
    ({ file }) => !isSameFile(file, context.solution.file),
  );
  const graders = new Map<Source, Promise<Grader | undefined>>();
  return async ({ input: { bytes }, answer, verdict }, signal) => {
    const needsRoom = verdict === "TLE" || verdict === "MLE";
    let hasRoom = !needsRoom;
    // The one that gave the answer may be a brute force, whose own limits matter only to such a verdict.
    for (const source of references.filter(({ file }) => needsRoom || file !== oracle.file)) {
      const grader = await remembered(graders, source, () => graderFor(source, context, flags));
      if (!grader) continue;
      try {
        const own = await grader.judgeAlone({
          name: generatedOrigin,
          input: bytes,
          answer,
          flags: [],
          signal,
        });
        if (isRejection(own.verdict)) return `${shown(source.file)} gets ${own.verdict}`;
        hasRoom ||= isWellWithin(own.run, grader.context.limits, verdict);
      } catch (error) {
        if (!(error instanceof HelperFault)) throw error;
        return `the checker fails on the output of ${shown(source.file)}`;
      }
    }
    if (references.length === 0 && verdict === "TLE") {
      const startMs = performance.now();
      await oracle.answer(bytes, { exactness: "exact", signal });
      hasRoom = isWellWithin(
        { ...unmeasured, wallTimeMs: performance.now() - startMs },
        context.limits,
        verdict,
      );
    }
    return hasRoom ? undefined : "no reference is well within that limit";
  };
}

function isWellWithin(usage: Usage, { timeLimitMs, memoryLimitMiB }: Limits, verdict: Verdict): boolean {
  return verdict === "TLE"
    ? timeOf(usage) <= shares.time * timeLimitMs
    : (usage.peakMemoryBytes ?? Infinity) <= shares.memory * memoryLimitMiB * MiB;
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
    return new Grader({
      ...context,
      solution,
      limits: limitsInForce(problem, languageOf(source).family, flags).limits,
    });
  } catch (error) {
    if (error instanceof Interrupted || !(error instanceof CompileError || error instanceof JudgeError))
      throw error;
    return undefined;
  }
}
