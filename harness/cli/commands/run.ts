import { fstatSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isatty } from "node:tty";
import { withFlags } from "../../jobs/configure.ts";
import { runOnce, type SingleRun } from "../../jobs/run.ts";
import { openSession, withSession } from "../../judge/session.ts";
import { JudgeError } from "../../model/error.ts";
import { newProblem } from "../../model/problem.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { verdictNames } from "../../model/verdict.ts";
import { Library } from "../../problem/library.ts";
import { enclosingPackage } from "../../problem/locate.ts";
import { CompileError } from "../../program/program.ts";
import { requireFile } from "../../program/stage.ts";
import { harmless } from "../../report/terminal.ts";
import type { Words } from "../batch.ts";
import type { Flags } from "../flags.ts";
import { interruption } from "../interrupt.ts";
import { toOptions } from "../options.ts";
import { Progress, print, stderrTerminal } from "../output.ts";

export async function run([solution]: Words, flags: Flags): Promise<number> {
  if (solution === undefined && !flags.command)
    throw new JudgeError("Name the file to run: judge run SOLUTION");
  const file = resolve(solution ?? "command");
  if (solution !== undefined) requireFile(file);
  const options = { ...toOptions(flags), signal: interruption() };
  const folder = dirname(file);
  const problem =
    enclosingPackage(folder, new Library(undefined)) ?? newProblem({ id: file, folder, layout: "folder" });
  // A file could be written over through /dev/stdin, and a socket cannot be opened there: both are copied.
  const input = fstatSync(0);
  const stdin = input.isFile() || input.isSocket() ? process.stdin : undefined;
  const mayWait = isatty(0) || (input.isFIFO() && options.timeLimitMs === undefined);
  const write = (bytes: Buffer): Promise<boolean> => {
    Progress.clear();
    return new Promise((done) => process.stdout.write(bytes, (error) => done(!error)));
  };
  try {
    const source = { file, language: flags.language };
    const result = await withSession(openSession(options, Progress.listen), (session) =>
      runOnce(session, withFlags(problem, options), source, options, {
        stdin,
        mayWait,
        write,
        onStart: Progress.clear,
      }),
    );
    print(describe(result), process.stderr);
    return result.rejection ? 1 : 0;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    print([...linesOf(error.message), stderrTerminal().colors.red(`CE ${verdictNames.CE}`)], process.stderr);
    return 1;
  }
}

function describe({ run, rejection, stderr, hints }: SingleRun): string[] {
  const { colors } = stderrTerminal();
  const { cpuTimeMs, wallTimeMs, peakMemoryBytes } = run;
  const time = cpuTimeMs === null ? "unknown" : formatTime(cpuTimeMs);
  const memory = peakMemoryBytes === null ? "unknown" : formatSize(peakMemoryBytes);
  return [
    ...linesOf(stderr),
    ...(rejection
      ? [colors.red(`${rejection.verdict} ${verdictNames[rejection.verdict]}: ${rejection.reason}`)]
      : []),
    ...hints.map((hint) => `hint: ${harmless(hint)}`),
    colors.dim(`time ${time}, wall ${formatTime(wallTimeMs)}, memory ${memory}`),
  ];
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.trimEnd().replaceAll("\t", "    ").split("\n").map(harmless);
}
