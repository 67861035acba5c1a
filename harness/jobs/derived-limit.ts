import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../files/content.ts";
import { Grader } from "../judge/grader.ts";
import type { Session } from "../judge/session.ts";
import { JudgeError } from "../model/error.ts";
import { inParallel } from "../model/parallel.ts";
import { caseFilesOf, type Problem } from "../model/problem.ts";
import { peak } from "../model/result.ts";
import { whyUnsupported } from "../program/languages/registry.ts";
import { CompileError } from "../program/program.ts";
import type { Helpers } from "../search/helpers.ts";
import { storedRun } from "./grade-cases.ts";
import { buildGradingContext } from "./grading-context.ts";

const generousMs = 30_000;

/** A Kattis package that states no time limit gets one from its accepted solutions. They are timed once. */
export async function withDerivedLimit(
  session: Session,
  problem: Problem,
  helpers: Helpers,
): Promise<Problem> {
  if (!problem.derivedTime) return problem;
  const accepted = problem.labelled.filter(
    (each) => each.expectation.label === "accepted" && !whyUnsupported(each),
  );
  const contexts = (
    await inParallel(accepted, session.pool.jobs, (source) =>
      buildGradingContext(session, problem, source, {}).catch((error) => {
        if (error instanceof CompileError || (error instanceof JudgeError && error.file === undefined))
          return undefined;
        throw error;
      }),
    )
  ).filter((context) => context !== undefined);

  const key = hashOf(
    ...contexts.map(({ solution }) => solution.entry),
    ...caseFilesOf(problem).map((path) => ({ path })),
  );
  const folder = await session.builder.entry(`timing-${key}`, "the time limit", async (draft) => {
    const times: number[] = [];
    for (const context of contexts) {
      const grader = new Grader({ ...context, limits: { ...problem, timeLimitMs: generousMs } });
      const run = storedRun(grader, helpers, problem.cases, { afterFailure: "bail" });
      await run.run();
      if (run.failures.length === 0)
        times.push(peak(run.results, "cpuTimeMs") ?? peak(run.results, "wallTimeMs") ?? 0);
    }
    writeFileSync(join(draft, "times.json"), JSON.stringify(times));
  });
  const times: number[] = JSON.parse(readFileSync(join(folder, "times.json"), "utf8"));
  if (times.length === 0) {
    const note = "The package states no time limit, and no accepted solution ran here to derive one from.";
    return { ...problem, derivedTime: undefined, statesLimits: false, notes: [...problem.notes, note] };
  }
  const { factor, resolutionMs } = problem.derivedTime;
  return {
    ...problem,
    timeLimitMs: resolutionMs * Math.max(1, Math.ceil((factor * Math.max(...times)) / resolutionMs)),
  };
}
