import { locateOne } from "../../problem/locate.ts";
import { solutionLines, statementLines } from "../../report/statement.ts";
import type { Words } from "../batch.ts";
import type { Flags } from "../flags.ts";
import { print, stdoutTerminal } from "../output.ts";

export function show(words: Words, flags: Flags & { solution?: boolean }): number {
  const [{ problem }, terminal] = [locateOne(words, flags), stdoutTerminal()];
  print([
    ...statementLines(problem, terminal),
    ...(flags.solution ? ["", ...solutionLines(problem, terminal)] : []),
  ]);
  return 0;
}
