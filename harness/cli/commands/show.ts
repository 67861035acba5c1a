import { locateOne } from "../../problem/locate.ts";
import { statementLines } from "../../report/statement.ts";
import type { Words } from "../batch.ts";
import type { Flags } from "../flags.ts";
import { print, stdoutTerminal } from "../output.ts";

export function show(words: Words, flags: Flags): number {
  print(statementLines(locateOne(words, flags).problem, stdoutTerminal()));
  return 0;
}
