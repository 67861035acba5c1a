import { hasFailed, type Report, type Result } from "../model/result.ts";
import { formatNumber } from "../model/units.ts";
import { symbolOf, usageOf } from "./pretty.ts";
import { fit, fitEnd, harmless, type Terminal, table } from "./terminal.ts";

/** One row for each result, then the counts. */
export function summaryLines(report: Report, terminal: Terminal): string[] {
  const { colors } = terminal;
  const { results } = report;
  const cells = results.map((result) => {
    const { time, memory } = usageOf(result);
    return [
      `${symbolOf(result)} ${outcomeOf(result)}`,
      fit(harmless(result.problem), 22),
      harmless(shortName(result)),
      time,
      memory,
    ];
  });
  const rows = table(cells, 2, terminal.columns, fitEnd).flatMap((row, index) => {
    const result = results[index];
    if (result.verdict === null)
      return [colors.yellow(row), colors.dim(fit(`    ${harmless(result.reason ?? "")}`, terminal.columns))];
    return [hasFailed(result) ? colors.red(row) : row.replace(cells[index][0], (mark) => colors.green(mark))];
  });
  return [...rows, "", colors.bold(tally(report))];
}

/** Under `verify` the mark is for the label, and not for the verdict. */
function outcomeOf({ verdict, asLabelled }: Result): string {
  if (asLabelled === undefined) return verdict ?? "-";
  return `${asLabelled ? "as labelled" : "not as labelled"}: ${verdict}`;
}

/** The problem has a column of its own, so its folder need not be repeated. */
function shortName({ problem, solution }: Result): string {
  return (
    solution
      .split(new RegExp(`(?:^|/)${problem.replace(/\W/g, "\\$&")}/(?:solutions/|submissions/)?`))
      .at(-1) ?? solution
  );
}

export function tally({ results }: Report): string {
  const failed = results.filter(hasFailed).length;
  const skipped = results.filter(({ verdict }) => verdict === null).length;
  const isVerify = results.some(({ label }) => label !== undefined);
  return [
    `${formatNumber(results.length - failed - skipped)} ${isVerify ? "as labelled" : "accepted"}`,
    `${formatNumber(failed)} ${isVerify ? "not as labelled" : "rejected"}`,
    ...(skipped > 0 ? [`${formatNumber(skipped)} not judged`] : []),
  ].join(", ");
}
