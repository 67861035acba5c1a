import { cpSync } from "node:fs";
import { join } from "node:path";
import { hashOf, readAll, writeNew } from "../files/content.ts";
import { type Helper, helperFault, helperJob } from "../judge/helper.ts";
import type { Session } from "../judge/session.ts";
import type { Content } from "../model/content.ts";
import { helperOutputLimitBytes } from "../model/limits.ts";
import type { Run } from "../run/box.ts";
import { ranCleanly } from "../run/job.ts";
import { TooSlow } from "./properties.ts";
import { WarmRunner } from "./warm-runner.ts";

export interface Call {
  input: Content;
  args?: string[];
  /** Completes an error's sentence: "with seed 5". */
  when(): string;
  /** Whether a warm runner's word will do. */
  mayGuess?: boolean;
  timeLimitMs?: number;
}

/** A reference, generator or validator, ready to be called many times. */
export class Assistant {
  readonly helper: Helper;
  private readonly session: Session;
  private readonly warm: WarmRunner;
  private guesses = 0;

  constructor(session: Session, helper: Helper, isolate: boolean) {
    this.session = session;
    this.helper = helper;
    this.warm = new WarmRunner(
      session.pool,
      helper.program,
      helper.limits,
      helperOutputLimitBytes,
      session.signal,
    );
    if (isolate) this.warm.turnOff();
  }

  /** What it prints. Any ending but a clean one is its fault. */
  async output(call: Call): Promise<Buffer> {
    const guess = await this.guess(call);
    if (guess?.status === 0 && !this.isAuditDue()) return guess.stdout;
    const output = await this.runCleanly(call, readAll);
    if (guess && !(guess.status === 0 && guess.stdout.equals(output))) this.warm.turnOff();
    return output;
  }

  /** Like `output`, kept in the cache: for stored cases, which may be large and are run again and again. */
  async storedOutput(call: Call): Promise<Content> {
    const { program } = this.helper;
    const folder = await this.session.builder.entry(
      `data-${hashOf(program.entry, call.input)}`,
      program.file,
      (draft) =>
        this.runCleanly(call, (stdout) => {
          const path = join(draft, "data");
          if (Buffer.isBuffer(stdout)) writeNew(path, stdout);
          else cpSync(stdout.path, path);
        }),
    );
    return { path: join(folder, "data") };
  }

  /** For a validator: undefined if it ends with `validStatus`, else what it said. */
  async objection(call: Call, validStatus: number): Promise<string | undefined> {
    const guess = await this.guess(call);
    if (guess && !this.isAuditDue())
      return guess.status === validStatus ? undefined : `exit status ${guess.status}`;
    const run = await this.runForReal(call, (finished) => finished);
    if (guess && guess.status !== run.exitCode) this.warm.turnOff();
    if (run.stopped !== "") throw this.fault(run, call);
    if (run.exitCode === validStatus) return undefined;
    const said = `${Buffer.isBuffer(run.stdout) ? run.stdout : ""}\n${run.stderr}`.trim().split("\n");
    return (
      said.findLast((line) => /error|FAIL/i.test(line)) ?? (said.at(-1) || `exit status ${run.exitCode}`)
    );
  }

  distrustGuesses(): void {
    this.warm.turnOff();
  }

  close(): Promise<void> {
    return this.warm.close();
  }

  private guess({ input, args, mayGuess }: Call): ReturnType<WarmRunner["run"]> | undefined {
    if (!mayGuess || !this.warm.isOn || !Buffer.isBuffer(input)) return undefined;
    return this.session.pool.withWorker(() => this.warm.run(input, args));
  }

  private isAuditDue(): boolean {
    return isAudited(this.guesses++);
  }

  private runCleanly<T>(call: Call, take: (stdout: Content) => T): Promise<T> {
    return this.runForReal(call, (run) => {
      if (!ranCleanly(run)) throw this.fault(run, call);
      return take(run.stdout);
    });
  }

  /** `take` runs while the worker is held, since a large output lasts no longer. */
  private runForReal<T>({ input, args = [], timeLimitMs }: Call, take: (run: Run) => T): Promise<T> {
    const { pool, signal } = this.session;
    const limits = { ...this.helper.limits, timeLimitMs: timeLimitMs ?? this.helper.limits.timeLimitMs };
    const job = helperJob({ ...this.helper, limits }, args, signal);
    return pool.withWorker(async (worker) => take(await worker.helper().run(job, input)));
  }

  private fault(run: Run, call: Call): Error {
    const fault = helperFault(this.helper, run, call.when());
    return run.stopped === "" ? fault : new TooSlow(fault.message, fault.file);
  }
}

/** The warm runs that are checked against a real process: the 1st, 16th, 256th and so on. */
export function isAudited(index: number): boolean {
  return Number.isInteger(Math.log2(index + 1) / 4);
}
