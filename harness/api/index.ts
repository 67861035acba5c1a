/** The package's main export. Nothing here prints or exits. */
import { resolve } from "node:path";
import { reportedError } from "../jobs/fault.ts";
import { judgeAll, type Mode } from "../jobs/judge-all.ts";
import { Interrupted, JudgeError, throwIfInterrupted } from "../model/error.ts";
import type { Options as AllOptions } from "../model/options.ts";
import type { Result } from "../model/result.ts";
import { locateOne } from "../problem/locate.ts";
import type { Target } from "../problem/target.ts";

export type { CaseResult, Counterexample, Report, Result } from "../model/result.ts";
export type { Verdict } from "../model/verdict.ts";
export { JudgeError };

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly folder: string;
  /** As stated, before any language bonus. */
  readonly timeLimitMs: number;
  readonly memoryLimitMiB: number;
  readonly caseNames: readonly string[];
}

export interface Options extends AllOptions {
  /** The source to judge. The default is the problem's own solution. */
  solution?: string;
}

const targets = new WeakMap<Problem, Target>();

/** Finds a problem as the command's PROBLEM does: by path, id or number. */
export async function loadProblem(name: string, options: Pick<Options, "catalog"> = {}): Promise<Problem> {
  const target = find(name, undefined, options);
  const { id, title, folder, timeLimitMs, memoryLimitMiB, cases } = target.problem;
  const problem = {
    id,
    title,
    folder,
    timeLimitMs,
    memoryLimitMiB,
    caseNames: cases.map((each) => each.name),
  };
  targets.set(problem, target);
  return problem;
}

/** What `judge test` does, for one solution. A rejection is a result; a fault of the judge is thrown. */
export function judge(problem: Problem | string, options: Options = {}): Promise<Result> {
  return perform("test", problem, options);
}

/** What `judge stress` does, except that nothing is saved unless `save` is true. */
export function stress(problem: Problem | string, options: Options = {}): Promise<Result> {
  return perform("stress", problem, { ...options, save: options.save ?? false });
}

async function perform(mode: Mode, problem: Problem | string, options: Options): Promise<Result> {
  throwIfInterrupted(options.signal);
  requireSaneNumbers(options);
  const target =
    typeof problem === "string"
      ? find(problem, options.solution, options)
      : loaded(problem, options.solution);
  const { results, errors, interrupted } = await judgeAll(mode, [target], options);
  if (interrupted) throw new Interrupted();
  if (errors.length > 0) throw new JudgeError(errors[0].message, errors[0].file);
  return results[0];
}

function find(name: string, solution: string | undefined, options: Options): Target {
  try {
    return locateOne([name, solution], options);
  } catch (error) {
    const { message, file } = reportedError(error);
    throw new JudgeError(message, file);
  }
}

function loaded(problem: Problem, solution: string | undefined): Target {
  const target = targets.get(problem);
  if (!target)
    throw new JudgeError("That is not a problem from loadProblem(). Pass its result, or a path or id.");
  return solution === undefined ? target : { ...target, solution: { file: resolve(solution) } };
}

/** The command line checks these as it parses them. */
function requireSaneNumbers({ jobs, runs, seed, ...rest }: Options): void {
  const { timeLimitMs, memoryLimitMiB, outputLimitMiB, durationMs } = rest;
  const rules: [Record<string, number | undefined>, string, (value: number) => boolean][] = [
    [
      { timeLimitMs, memoryLimitMiB, outputLimitMiB, durationMs },
      "above 0",
      (value) => Number.isFinite(value) && value > 0,
    ],
    [{ jobs }, "a whole number from 1", (value) => Number.isInteger(value) && value >= 1],
    [{ runs }, "a whole number from 0", (value) => Number.isInteger(value) && value >= 0],
    [{ seed }, "a whole number", Number.isInteger],
  ];
  for (const [values, wanted, isSane] of rules) {
    for (const [name, value] of Object.entries(values)) {
      if (value !== undefined && !isSane(value))
        throw new JudgeError(`The option ${name} is ${value}. Make it ${wanted}.`);
    }
  }
}
