import { type ChildProcess, type ChildProcessWithoutNullStreams, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { packageFile } from "../../files/package.ts";
import type { Report, Result } from "../../model/result.ts";

export interface Setting {
  env?: Record<string, string>;
  stdin?: string | Buffer;
}

export interface Ended {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Both streams, so far. */
  output(): string;
  ended: Promise<Ended>;
}

export const judgeScript: string = packageFile("dist/judge.js");

export function start(
  folder: string,
  [program, ...args]: string[],
  { env, stdin = "" }: Setting = {},
): Running {
  const child = spawn(program, args, { cwd: folder, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "", both: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      seen[name] += text;
      seen.both += text;
    });
  }
  child.stdin.on("error", () => {}).end(stdin);
  const ended = once(child, "close").then(([status]) => ({
    status,
    stdout: seen.stdout,
    stderr: seen.stderr,
  }));
  return { child, output: () => seen.both, ended };
}

/** `args` is split at spaces, unless it is a list. */
export function startJudge(folder: string, args: string | string[], setting?: Setting): Running {
  return start(folder, [process.execPath, judgeScript, ...wordsOf(args)], setting);
}

export function judge(folder: string, args: string | string[], setting?: Setting): Promise<Ended> {
  return startJudge(folder, args, setting).ended;
}

export interface Reported extends Ended, Report {
  result: Result;
  /** Every error's message. */
  error: string;
}

const residents = new Set<ChildProcess>();
const idleResidents: ChildProcess[] = [];

export async function stopResidents(): Promise<void> {
  idleResidents.length = 0;
  const exits = [...residents].map((resident) => once(resident, "exit"));
  for (const resident of residents) resident.kill("SIGKILL");
  await Promise.all(exits);
}

function startResident(): ChildProcess {
  const resident = fork(packageFile("harness/dev/testing/resident.js"), [judgeScript], {
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  residents.add(resident);
  return resident.on("exit", () => residents.delete(resident));
}

/** Starting the judge costs more than most tests' programs do, so one process serves command after command. */
function judgeInResident(folder: string, args: string[], runner: string | undefined): Promise<Ended> {
  const resident = idleResidents.pop() ?? startResident();
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Error(`The judge died during: ${args.join(" ")}`));
    resident.once("exit", died).once("message", (ended) => {
      idleResidents.push(resident.off("exit", died));
      resolve(ended as Ended);
    });
    resident.send({ folder, args, runner });
  });
}

/**
 * Runs the real command with the JSON reporter. It has a new process, as `judge` always has, only if the
 * setting does more than choose a runner.
 */
export async function report(folder: string, args: string | string[], setting?: Setting): Promise<Reported> {
  const words = [...wordsOf(args), "--reporter", "json"];
  const { JUDGE_RUNNER, ...env } = setting?.env ?? {};
  const isPlain = Object.keys(env).length === 0 && setting?.stdin === undefined;
  const ended = await (isPlain
    ? judgeInResident(folder, words, JUDGE_RUNNER)
    : judge(folder, words, setting));
  const parsed: Report = JSON.parse(ended.stdout);
  return {
    ...ended,
    ...parsed,
    result: parsed.results[0],
    error: parsed.errors.map(({ message }) => message).join("\n"),
  };
}

export async function until(isMet: () => boolean): Promise<void> {
  for (let tries = 0; !isMet(); tries++) {
    if (tries > 3000) throw new Error(`Gave up waiting for ${isMet}`);
    await sleep(20);
  }
}

function wordsOf(args: string | string[]): string[] {
  return typeof args === "string" ? args.split(" ") : args;
}
