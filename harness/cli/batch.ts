import { resolve } from "node:path";
import { reportedError } from "../jobs/fault.ts";
import type { Listener } from "../judge/session.ts";
import { Interrupted, JudgeError } from "../model/error.ts";
import { newReport, type Report } from "../model/result.ts";
import { locate } from "../problem/locate.ts";
import { changedSince, inShard } from "../problem/select.ts";
import { filesOf, type Item, isTarget } from "../problem/target.ts";
import { type Flags, toOptions } from "./flags.ts";
import { Reporting } from "./reporting.ts";

export type Words = (string | undefined)[];

/** Finds what the words and flags mean, does the task on it, and reports. A fault ends up in the report. */
export async function reportOn(
  words: Words,
  flags: Flags,
  task: (items: Item[], listener: Listener) => Promise<Report>,
): Promise<Report> {
  const reporting = await Reporting.open(flags.reporter);
  let report: Report;
  try {
    reporting.protect(() => namedFiles(words, flags));
    const all = locate(words, toOptions(flags));
    reporting.protect(() => all.filter(isTarget).flatMap(filesOf));
    if (all.length === 0)
      throw new JudgeError('The workspace has no problems. Add one with "judge new" or "judge import".');
    const shared = flags.shard ? inShard(all, flags.shard) : all;
    const items = flags.changed
      ? await changedSince(shared, flags.changed === true ? "HEAD" : flags.changed)
      : shared;
    if (items.length === 0) {
      reporting.listener({
        type: "notice",
        text: `Nothing to judge: ${shared.length === 0 ? "this shard is empty" : "no change touches a problem"}.`,
      });
    }
    report = items.length > 0 ? await task(items, reporting.listener) : newReport([], []);
  } catch (error) {
    report = error instanceof Interrupted ? newReport([], [], true) : newReport([], [reportedError(error)]);
  }
  // A run that watch has abandoned is not worth reading.
  if (!(report.interrupted && flags.watch)) reporting.finish(report);
  return report;
}

export function namedFiles(
  words: Words,
  { checker, interactor, reference, generator, validator, input }: Flags,
): string[] {
  return [...words, checker, interactor, reference, generator, validator, input].flatMap((path) =>
    path ? [resolve(path)] : [],
  );
}
