import { readAll, sizeOf, slice } from "../files/content.ts";
import { isSameFile, shown } from "../files/paths.ts";
import { buildHelper, quoteInput, type Role } from "../judge/helper.ts";
import type { Session } from "../judge/session.ts";
import type { Content } from "../model/content.ts";
import { lazy, remembered, settleAll } from "../model/lazy.ts";
import { helperLimits, MiB } from "../model/limits.ts";
import type { Options } from "../model/options.ts";
import type { Problem, Source } from "../model/problem.ts";
import { profiles } from "../model/profiles.ts";
import { Assistant } from "./assistant.ts";
import { Properties } from "./properties.ts";

export interface Haste {
  /** Whether a warm runner's word will do. */
  mayGuess?: boolean;
  timeLimitMs?: number;
}

/** The largest input that is sent to properties.ts as a string. */
const largestTextBytes = 64 * MiB;

/** A problem's generators, validators and sources of answers, each started when first needed. */
export class Aids {
  readonly properties: () => Promise<Properties | undefined>;
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly flags: Options;
  private readonly assistants = new Map<Source, Promise<Assistant>>();
  private readonly opened: Promise<{ close(): Promise<void> }>[] = [];

  /** A program named by a flag takes the place of the same part of properties.ts. */
  constructor(session: Session, problem: Problem, flags: Options) {
    this.session = session;
    this.problem = problem;
    this.flags = flags;
    this.properties = lazy(async () => {
      if (!problem.properties) return undefined;
      const loading = Properties.load(session, problem.properties);
      this.opened.push(loading);
      return loading;
    });
  }

  /** properties.ts, if its inputs are to be used. */
  async arbitrary(): Promise<Properties | undefined> {
    return this.flags.generator ? undefined : this.properties();
  }

  get canGenerate(): boolean {
    return this.problem.properties !== undefined || this.problem.generators.length > 0;
  }

  assistant(role: Role, source: Source): Promise<Assistant> {
    return remembered(this.assistants, source, () => {
      const { profile, timeLimitMs } = this.problem;
      const starting = buildHelper(this.session, role, source, {
        profile: profiles[profile],
        timeLimitMs: 3 * timeLimitMs,
      }).then((helper) => new Assistant(this.session, helper, this.flags.isolate ?? false));
      this.opened.push(starting);
      return starting;
    });
  }

  /** Starts building what a search will need, all at once. A fault is met where the helper is used. */
  prepare(solution: string): void {
    const reference = this.referenceFor(solution);
    const starts = [
      this.properties(),
      ...this.problem.validators.map((source) => this.assistant("validator", source)),
      ...this.problem.generators.map((source) => this.assistant("generator", source)),
      reference && !this.problem.properties && this.assistant("reference", reference),
    ];
    void Promise.allSettled(starts);
  }

  /** A solution is never compared with itself. */
  referenceFor(solution: string): Source | undefined {
    return this.problem.references.find(({ file }) => !isSameFile(file, solution));
  }

  async oracle(): Promise<Properties | undefined> {
    const properties = this.flags.reference ? undefined : await this.properties();
    return properties?.hasAnswer ? properties : undefined;
  }

  /** How to get the answers by which `solution` is judged, if there is a way. */
  async answersFor(solution: string): Promise<Answers | undefined> {
    const oracle = await this.oracle();
    if (oracle) return oracleAnswers(oracle);
    const reference = this.referenceFor(solution);
    return reference && this.referenceAnswers(reference);
  }

  referenceAnswers(source: Source): Answers {
    const reference = (): Promise<Assistant> => this.assistant("reference", source);
    return {
      file: source.file,
      generated: async (input, haste) =>
        (await reference()).output({ input, when: () => `on ${quoteInput(input)}`, ...haste }),
      stored: async (input, name) => (await reference()).storedOutput({ input, when: () => `on ${name}` }),
    };
  }

  async hasValidator(): Promise<boolean> {
    return this.problem.validators.length > 0 || (await this.validatingProperties()) !== undefined;
  }

  /** The first objection of any validator. `programsOnly` is for inputs that properties.ts has checked. */
  async whyInvalid(
    input: Content,
    haste: Haste & { args?: string[]; programsOnly?: boolean } = {},
  ): Promise<string | undefined> {
    const properties = haste.programsOnly ? undefined : await this.validatingProperties();
    if (properties && sizeOf(input) <= largestTextBytes) {
      const reason = await properties.ask("validate", { input: readAll(input).toString() });
      if (reason !== null) return `${shown(properties.file)} says: ${reason}`;
    }
    for (const source of this.problem.validators) {
      const call = { input, when: () => `on ${quoteInput(slice(input, 0, 1000))}`, ...haste };
      const objection = await (await this.assistant("validator", source)).objection(call, source.validStatus);
      if (objection !== undefined) return `${shown(source.file)} says: ${objection}`;
    }
    return undefined;
  }

  async distrustGuesses(): Promise<void> {
    for (const assistant of await settleAll([...this.assistants.values()])) assistant.distrustGuesses();
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.opened.map(async (opening) => (await opening).close()));
  }

  private async validatingProperties(): Promise<Properties | undefined> {
    const properties = this.flags.validator ? undefined : await this.properties();
    return properties?.hasValidate ? properties : undefined;
  }
}

/** An oracle or a reference. */
export interface Answers {
  file: string;
  generated(input: Buffer, haste?: Haste): Promise<Buffer>;
  stored(input: Content, name: string): Promise<Content>;
}

export function oracleAnswers(oracle: Properties): Answers {
  const generated: Answers["generated"] = async (input, haste) => {
    const timeoutMs = haste?.timeLimitMs ?? helperLimits.timeLimitMs;
    return asAnswer(await oracle.ask("answer", { input: input.toString(), timeoutMs }));
  };
  return { file: oracle.file, generated, stored: (input) => generated(readAll(input)) };
}

/** An oracle may leave out the final newline, as an answer file may. */
export function asAnswer(text: string): Buffer {
  return Buffer.from(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}
