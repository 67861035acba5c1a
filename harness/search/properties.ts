import { shown } from "../files/paths.ts";
import { buildHelper } from "../judge/helper.ts";
import type { Session } from "../judge/session.ts";
import { JudgeError, throwIfInterrupted } from "../model/error.ts";
import { helperLimits, helperOutputLimitBytes } from "../model/limits.ts";
import { profiles } from "../model/profiles.ts";
import { ownScript } from "../program/launcher.ts";
import { ceilingsFor, howItEnded, neverMs } from "../run/job.ts";
import { Server } from "../run/server.ts";
import { type Exchanges, type Question, type Reply, sampleTimeoutMs } from "./properties-protocol.ts";

/** A helper was too slow. Callers that can do without its word catch this one. */
export class TooSlow extends JudgeError {}

/** The judge's end of a problem's properties.ts. */
export class Properties {
  readonly file: string;
  hasAnswer = false;
  hasValidate = false;
  private readonly server: Server<Question, Reply>;
  private readonly signal: AbortSignal;

  private constructor(session: Session, file: string, reads: string[]) {
    this.file = file;
    this.signal = session.signal;
    const script = ownScript("properties-server");
    this.server = new Server(session.pool, {
      argv: script.argv,
      reads: [...script.reads, ...reads],
      ceilings: { ...ceilingsFor(helperLimits, helperOutputLimitBytes), cpuMs: neverMs, wallMs: neverMs },
      signal: session.signal,
    });
  }

  static async load(session: Session, file: string): Promise<Properties> {
    const { program } = await buildHelper(session, "properties file", { file }, { profile: profiles.plain });
    if (program.entry.endsWith(".mjs")) {
      throw new JudgeError(
        `${shown(file)} uses top-level await or import.meta. Write it without them.`,
        file,
      );
    }
    const properties = new Properties(session, file, [program.entry]);
    try {
      return Object.assign(properties, await properties.ask("load", { entry: program.entry, file }));
    } catch (error) {
      await properties.close();
      throw error;
    }
  }

  async ask<Name extends keyof Exchanges>(
    name: Name,
    question: Exchanges[Name][0],
  ): Promise<Exchanges[Name][1]> {
    const reply = await this.server.ask({ name, with: question } as Question, 2 * sampleTimeoutMs);
    throwIfInterrupted(this.signal);
    if (reply && "value" in reply) return reply.value as Exchanges[Name][1];
    if (reply) {
      const Fault = reply.timedOut ? TooSlow : JudgeError;
      throw new Fault(
        `${shown(this.file)} failed in ${reply.error.replace(/\.$/, "")}. Mend that file.`,
        this.file,
      );
    }
    const ending = await this.server.ended;
    if (ending instanceof Error) throw ending;
    const mend = "It must not hang, exit, read stdin, write to process.stdout or import a solution.";
    throw new JudgeError(`${shown(this.file)} ${howItEnded(ending)}. ${mend}`, this.file);
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
