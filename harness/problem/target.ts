import { dirname } from "node:path";
import { filesBelow } from "../files/paths.ts";
import { JudgeError } from "../model/error.ts";
import { caseFilesOf, helpersOf, isWholeFolder, type Problem, type Source } from "../model/problem.ts";
import { dependenciesOf } from "../program/stage.ts";

/** A solution to judge on a problem. */
export interface Target {
  problem: Problem;
  /** Undefined when the problem's own is meant. */
  solution?: Source;
  /** What to give as PROBLEM to get this problem again, unless the solution alone finds it. */
  address?: string;
}

/** One of many that cannot be judged, which must not stop the rest. */
export interface Obstacle {
  id: string;
  path: string;
  /** A string is a reason to skip it; an error is a fault. */
  cause: string | JudgeError;
}

export type Item = Target | Obstacle;

export function isTarget(item: Item): item is Target {
  return "problem" in item;
}

export function orObstacle(id: string, path: string, find: () => Item[]): Item[] {
  try {
    return find();
  } catch (error) {
    if (error instanceof JudgeError) return [{ id, path, cause: error }];
    throw error;
  }
}

/** The sources that bear on a target's result, with all that they import. */
export function sourcesOf({ problem, solution }: Target): string[] {
  const solutions = solution ? [solution] : [...problem.solutions, ...problem.labelled];
  const programs = [...solutions, ...helpersOf(problem)].flatMap((source) => [
    ...dependenciesOf(source),
    ...(isWholeFolder(source) ? filesBelow(dirname(source.file)) : []),
  ]);
  const spec = problem.spec ?? problem.draftSpec;
  return spec === undefined ? programs : [...programs, spec];
}

export function filesOf(target: Target): string[] {
  return [...sourcesOf(target), ...caseFilesOf(target.problem)];
}
