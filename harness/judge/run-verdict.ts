import { type Limits, MiB, wallLimitMs } from "../model/limits.ts";
import { formatSize, formatTime } from "../model/units.ts";
import type { Verdict } from "../model/verdict.ts";
import { type Facts, howItEnded } from "../run/job.ts";

export interface Ruling {
  verdict: Verdict;
  reason?: string;
}

export interface RunLimits extends Limits {
  outputLimitBytes: number;
}

/** What runtimes say when they die for want of memory. Looked for only in a run that has failed. */
const outOfMemory =
  /JavaScript heap out of memory|java\.lang\.OutOfMemoryError|^MemoryError|std::bad_alloc|^memory allocation of \d+ bytes failed|Array buffer allocation failed/m;

type Rule = readonly [Verdict, (facts: Facts, limits: RunLimits) => string | false];

/** In order of priority: a program that was killed for a limit has also crashed. */
const rules: Rule[] = [
  [
    "OLE",
    (facts, { outputLimitBytes }) =>
      (facts.outputBytes > outputLimitBytes || facts.signal === "SIGXFSZ") &&
      `wrote more than ${formatSize(outputLimitBytes)}`,
  ],
  [
    "MLE",
    (facts, { memoryLimitMiB }) =>
      (facts.stopped === "memory" || (facts.peakMemoryBytes ?? 0) > memoryLimitMiB * MiB) &&
      `used more than ${memoryLimitMiB} MB`,
  ],
  [
    "TLE",
    (facts, { timeLimitMs }) =>
      (facts.stopped === "cpu" || (facts.cpuTimeMs ?? facts.wallTimeMs) > timeLimitMs) &&
      `used more than ${formatTime(timeLimitMs)}${facts.cpuTimeMs === null ? "" : " of CPU time"}`,
  ],
  [
    "TLE",
    (facts, { timeLimitMs }) =>
      facts.stopped === "wall" &&
      `was still waiting at the wall limit of ${formatTime(wallLimitMs(timeLimitMs))}`,
  ],
  [
    "MLE",
    (facts) => facts.exitCode !== 0 && outOfMemory.test(facts.stderr.toString()) && "ran out of memory",
  ],
  ["RE", (facts) => facts.exitCode !== 0 && howItEnded(facts)],
];

/** The verdict that a run has earned before its output is looked at, if any. */
export function rejectionOf(facts: Facts, limits: RunLimits): Ruling | undefined {
  for (const [verdict, applies] of rules) {
    const reason = applies(facts, limits);
    if (reason) return { verdict, reason };
  }
  return undefined;
}
