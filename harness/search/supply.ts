import { shown } from "../files/paths.ts";
import { quoteInput } from "../judge/helper.ts";
import { range } from "../model/collections.ts";
import { JudgeError } from "../model/error.ts";
import { MiB } from "../model/limits.ts";
import { inParallel } from "../model/parallel.ts";
import type { Source } from "../model/problem.ts";
import { asAnswer } from "./aids.ts";
import { type Properties, TooSlow } from "./properties.ts";
import type { PropertyCase } from "./properties-protocol.ts";
import type { Specimen, Trial } from "./trial.ts";

/** An input whose checking and answer are put off, since the search may have no use for it. */
export interface Offer {
  input: Buffer;
  complete(): Promise<Specimen>;
}

const largestRound = 256;
const roundBytes = 16 * MiB;

/** The inputs of a search, in rounds. The same seed gives the same inputs, however many cores there are. */
export class Supply {
  /** Set if some maximum-size input had to go without an answer. */
  lackedAnswers = false;
  private readonly trial: Trial;
  private readonly seed: number;
  private made = 0;
  private rounds = 0;
  private roundSize = 16;

  constructor(trial: Trial, seed: number) {
    this.trial = trial;
    this.seed = seed;
  }

  /** properties.ts and the generator programs take turns, where a problem has both. */
  async nextRound(most: number, isLate: () => boolean): Promise<Offer[]> {
    const count = Math.min(most, this.roundSize);
    const properties = await this.trial.aids.arbitrary();
    const { generators } = this.trial.grader.context.problem;
    const usesPrograms = generators.length > 0 && (!properties || this.rounds++ % 2 === 1);
    const offers =
      usesPrograms || !properties
        ? await this.fromPrograms(generators, count, isLate)
        : await this.fromProperties(properties, count);
    this.made += count;
    const longest = Math.max(1, ...offers.map(({ input }) => input.length));
    this.roundSize = Math.max(
      2,
      Math.min(largestRound, 2 * this.roundSize, Math.floor(roundBytes / longest)),
    );
    return offers;
  }

  /** An oracle is often a brute force. If it is too slow for these, they still test limits and crashes. */
  async large(count: number): Promise<Offer[]> {
    const properties = await this.trial.aids.arbitrary();
    const cases = (await properties?.ask("sampleLarge", { seed: this.seed, count })) ?? [];
    return cases.map((each) => {
      const input = Buffer.from(each.input);
      const complete = async (): Promise<Specimen> => {
        try {
          const answer = this.lackedAnswers
            ? undefined
            : await this.trial.answers?.generated(input, { timeLimitMs: 2000 });
          return { input, answer, from: each.from };
        } catch (error) {
          if (!(error instanceof TooSlow)) throw error;
          this.lackedAnswers = true;
          return { input, answer: undefined, from: each.from };
        }
      };
      return { input, complete };
    });
  }

  private async fromProperties(properties: Properties, count: number): Promise<Offer[]> {
    const withAnswers = (await this.trial.aids.oracle()) !== undefined;
    const seed = (Math.imul(this.seed, 1_000_003) + this.made) | 0;
    const cases = await properties.ask("sample", { seed, count, withAnswers });
    return cases.map((each) => this.offer(Buffer.from(each.input), properties.file, "", each));
  }

  private async fromPrograms(generators: Source[], count: number, isLate: () => boolean): Promise<Offer[]> {
    const { pool } = this.trial.grader.context.session;
    const offers = await inParallel(range(count), pool.jobs, async (step) => {
      if (step > 0 && isLate()) return [];
      const source = generators[(this.made + step) % generators.length];
      const seed = this.seed + Math.floor((this.made + step) / generators.length);
      const when = (): string => `with seed ${seed}`;
      const generator = await this.trial.aids.assistant("generator", source);
      const input = await generator.output({
        input: Buffer.alloc(0),
        args: [String(seed)],
        when,
        mayGuess: true,
      });
      return [this.offer(input, source.file, ` ${when()}`)];
    });
    return offers.flat();
  }

  private offer(input: Buffer, maker: string, when: string, made?: PropertyCase): Offer {
    const { aids, answers } = this.trial;
    const programsOnly = made !== undefined;
    const complete = async (): Promise<Specimen> => {
      const reason =
        (await aids.whyInvalid(input, { mayGuess: true, programsOnly })) && (await aids.whyInvalid(input));
      if (reason) {
        const message = `The generator ${shown(maker)} gave ${quoteInput(input)}${when}, which is invalid: ${reason}`;
        throw new JudgeError(`${message}\nMend the generator or the validator.`, maker);
      }
      if (made?.answer !== undefined) return { input, answer: asAnswer(made.answer), from: made.from };
      const answer = await answers?.generated(input, { mayGuess: true }).catch((error) => {
        if (input.length > 0 || !(error instanceof JudgeError)) throw error;
        throw new JudgeError(
          `The generator ${shown(maker)} printed nothing${when}. Mend the generator.`,
          maker,
        );
      });
      return { input, answer, from: made?.from };
    };
    return { input, complete };
  }
}
