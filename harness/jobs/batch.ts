import { shown } from "../files/paths.ts";
import { type Listener, openSession, type Session, withSession } from "../judge/session.ts";
import { Interrupted, messageOf } from "../model/error.ts";
import type { Options } from "../model/options.ts";
import { inParallel } from "../model/parallel.ts";
import {
  hasFailed,
  newReport,
  type Report,
  type ReportedError,
  type Result,
  unjudged,
} from "../model/result.ts";
import { formatNumber } from "../model/units.ts";
import { type Item, isTarget, type Target } from "../problem/target.ts";
import { NoSolution, NothingSelected } from "./configure.ts";
import { reportedError } from "./fault.ts";

/** Where a job puts what it finds. A result is added as soon as it is begun, and filled in later. */
export interface Findings {
  results: Result[];
  errors: ReportedError[];
}

export type Job = (session: Session, target: Target, findings: Findings) => Promise<void>;

/** Does a job for each item, a few at a time, and reports them in order. One's fault never stops another. */
export async function runBatch(
  items: Item[],
  options: Options,
  listener: Listener | undefined,
  job: Job,
): Promise<Report> {
  const done: (Findings | undefined)[] = [];
  let reported = 0;
  let isInterrupted = false;
  const relay: Listener = (event) => {
    const isPartOfMany = event.type === "status" && items.length > 1;
    listener?.(
      isPartOfMany
        ? { ...event, text: `[${formatNumber(reported + 1)}/${formatNumber(items.length)}] ${event.text}` }
        : event,
    );
  };
  const caseFolders = items.filter(isTarget).map(({ problem }) => problem.casesFolder ?? problem.folder);
  listener?.({ type: "start", total: items.length });

  await withSession(openSession(options, relay, caseFolders), (session) =>
    inParallel(items, options.bail ? 1 : session.pool.jobs, async (item, index) => {
      const findings: Findings = { results: [], errors: [] };
      const hasBailed = options.bail && done.some((each) => each?.results.some(hasFailed));
      try {
        if (session.signal.aborted) throw new Interrupted();
        if (hasBailed) findings.results.push(blankFor(item, "skipped after the first failure"));
        else if (isTarget(item)) await job(session, item, findings);
        else if (typeof item.cause === "string") findings.results.push(blankFor(item, item.cause));
        else throw item.cause;
      } catch (error) {
        isInterrupted ||= error instanceof Interrupted;
        absorb(error, item, findings, items.length > 1);
      }
      done[index] = findings;
      for (let next = done[reported]; next; next = done[++reported]) {
        for (const result of next.results) listener?.({ type: "result", result });
      }
    }),
  );

  const results = done.flatMap((each) => each?.results ?? []);
  const errors = [
    ...new Map(done.flatMap((each) => each?.errors ?? []).map((error) => [error.message, error])).values(),
  ];
  if (!isInterrupted && errors.length === 0 && results.every(({ verdict }) => verdict === null)) {
    const cause = results.length === 1 ? `: ${results[0].reason}` : "";
    errors.push({
      message: `Nothing was compared${cause}. Add answers or cases, or give --reference or --catalog.`,
    });
  }
  return newReport(results, errors, isInterrupted);
}

function absorb(error: unknown, item: Item, { results, errors }: Findings, isOneOfMany: boolean): void {
  const isSkip = isOneOfMany && (error instanceof NoSolution || error instanceof NothingSelected);
  if (error instanceof Interrupted) {
    for (const result of results) if (result.verdict === null) result.reason ??= "interrupted";
    return;
  }
  if (!isSkip) errors.push(reportedError(error));
  if (results.length === 0 && isOneOfMany) results.push(blankFor(item));
  const reason = messageOf(error)
    .split(/\.\s|\n/)[0]
    .replace(/\.$/, "");
  for (const result of results) if (result.verdict === null) result.reason ??= reason;
}

function blankFor(item: Item, reason?: string): Result {
  if (!isTarget(item)) return unjudged(item.id, shown(item.path), reason);
  return unjudged(
    item.problem.id,
    shown((item.solution ?? item.problem.solutions[0])?.file ?? item.problem.folder),
    reason,
  );
}
