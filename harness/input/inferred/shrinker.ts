import { unique } from "../../model/collections.ts";
import { lazy } from "../../model/lazy.ts";
import { Random } from "../random.ts";
import { InferredConstraints } from "./constraints.ts";
import { type Format, type Parse, parse } from "./format.ts";
import { inferFormat } from "./infer.ts";
import { lowerEach, lowerTogether, simplifyWords } from "./lower.ts";
import { mutate } from "./mutate.ts";
import type { Pass } from "./pass.ts";
import { concentrate, removeBlindly, removeItems, removeTogether } from "./remove.ts";
import { removeNames } from "./renumber.ts";
import { isInteger, isSmaller, type Layout, layoutOf } from "./text.ts";

export type Outcome = "fails" | "passes" | "invalid";

/** Tries candidates, until its budget is spent. */
export interface Tester {
  test(candidate: string): Promise<Outcome>;
  isSpent(): boolean;
  /** Told of each candidate that is made, tested or not: on a long input, making them is the cost. */
  considered?(length: number): void;
}

const informedPasses: Pass[] = [
  removeItems,
  removeNames,
  concentrate,
  lowerTogether,
  simplifyWords,
  lowerEach,
  removeTogether,
];

/** Coarse cuts of every kind come before fine ones, which on a large input could use the whole budget. */
const efforts = [4, 32, 1024];

const mostExampleBytes = 200_000;
const explorationBatch = 8;

/**
 * Shrinks failing inputs of one problem, given only examples of its inputs. It learns their format
 * (infer.ts), so that data and the numbers that count it can be removed in one step. With a validator
 * the format only suggests candidates; without one, candidates must also keep to constraints.ts.
 */
export class TextShrinker {
  private readonly layout: Layout;
  private readonly examples: string[];
  private readonly format: Format;
  private readonly constraints: (() => InferredConstraints) | undefined;
  /** Valid inputs that do not fail, which `explore` varies. */
  private readonly passing: Set<string>;

  /** `failures` must be among the examples that are learnt from, whatever their size. */
  constructor(failures: string[], examples: string[], hasValidator: boolean) {
    this.layout = layoutOf(failures[0]);
    let room = mostExampleBytes;
    const fitting = unique(examples).filter((text) => {
      const fits = text.length <= room;
      if (fits) room -= text.length;
      return fits;
    });
    this.examples = unique([...failures, ...fitting]);
    this.passing = new Set(fitting);
    this.format = this.learn();
    const parses = (): Parse[] =>
      this.examples.flatMap((text) => parse(this.format, this.layout.split(text)) ?? []);
    this.constraints = hasValidator ? undefined : lazy(() => new InferredConstraints(parses()));
  }

  /** Takes every step down that it can find, and gives the input where it stops. */
  async descend(start: string, tester: Tester): Promise<string> {
    const passes = this.constraints ? informedPasses : [...informedPasses, removeBlindly];
    const tried = new Set<string>();
    let best = start;
    for (let level = 0; level < efforts.length && !tester.isSpent(); ) {
      const before = best;
      for (const pass of level === 0 ? informedPasses : passes) {
        // Each pass has its fill first: once values are lowered, fewer of them may no longer fail.
        for (let length = Infinity; best.length < length; ) {
          length = best.length;
          best = await this.apply(pass, efforts[level], best, tester, tried);
        }
      }
      level = best.length < before.length ? 0 : best === before ? level + 1 : level;
    }
    return best;
  }

  /**
   * Looks for a failure that is shorter than `best` and that no step leads to, among random neighbours
   * of the short valid inputs seen so far.
   */
  async explore(best: string, tester: Tester, random = new Random()): Promise<string | undefined> {
    const pool = [best, ...[...this.passing].filter((text) => text.length < best.length).sort()];
    const words = this.examples.slice(0, 20).flatMap((text) => text.slice(0, 2000).split(/\s+/));
    const letters = unique(words.filter((word) => !isInteger(word)).join("")).join("") || "0123456789";
    const tried = new Set(pool);
    for (let misses = 0; misses < 2000 && !tester.isSpent(); ) {
      const batch: string[] = [];
      while (batch.length < explorationBatch && misses < 2000) {
        // The longest are the likeliest to fail, so of two picks the longer is taken.
        const [one, other] = [random.pick(pool), random.pick(pool)];
        const from = this.read(one.length > other.length ? one : other);
        const candidate = this.layout.join(
          mutate(from, random.below(2) ? letters : best.replace(/\s/g, "") || letters, random),
        );
        const isNew = candidate.length < best.length && !tried.has(candidate) && this.isPlausible(candidate);
        tried.add(candidate);
        misses = isNew ? 0 : misses + 1;
        if (isNew) batch.push(candidate);
      }
      const outcomes = await Promise.all(batch.map((candidate) => tester.test(candidate)));
      if (outcomes.includes("fails")) return batch[outcomes.indexOf("fails")];
      pool.push(...batch.filter((_, index) => outcomes[index] === "passes"));
    }
    return undefined;
  }

  /** After a success the pass goes on from the same place, since what it tried before has just failed. */
  private async apply(
    pass: Pass,
    effort: number,
    start: string,
    tester: Tester,
    tried: Set<string>,
  ): Promise<string> {
    let best = start;
    for (let place = 0, hasMoved = true; hasMoved; ) {
      hasMoved = false;
      let index = 0;
      for (const edit of pass(this.read(best), effort)) {
        if (tester.isSpent()) return best;
        if (index++ < place) continue;
        const candidate = this.layout.join(edit());
        tester.considered?.(best.length);
        if (!isSmaller(candidate, best) || tried.has(candidate) || !this.isPlausible(candidate)) continue;
        if (candidate.length < 10_000) tried.add(candidate);
        const outcome = await tester.test(candidate);
        if (outcome === "passes" && candidate.length < 1000) this.passing.add(candidate);
        if (outcome !== "fails") continue;
        [best, place, hasMoved] = [candidate, index - 1, true];
        break;
      }
    }
    return best;
  }

  /** A valid input that the format does not fit is read by a format of its own. */
  private read(text: string): Parse {
    const lines = this.layout.split(text);
    return parse(this.format, lines) ?? (parse(inferFormat([lines]), lines) as Parse);
  }

  private isPlausible(candidate: string): boolean {
    if (!this.constraints) return true;
    const parsed = parse(this.format, this.layout.split(candidate));
    return parsed !== undefined && this.constraints().admits(parsed);
  }

  /** From a few examples, then again with any that the result does not fit. */
  private learn(): Format {
    const all = this.examples.map((text) => this.layout.split(text));
    const chosen = all.slice(0, 12);
    for (let round = 0; ; round++) {
      const format = inferFormat(chosen);
      const misfits = all.filter((lines) => !parse(format, lines));
      if (misfits.length === 0 || round === 3) return format;
      chosen.push(...misfits.slice(0, 4));
    }
  }
}
