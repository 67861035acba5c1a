import { inOrder } from "../model/parallel.ts";
import type { PropertyResult } from "../model/result.ts";
import { count, formatNumber } from "../model/units.ts";
import { exceedsLimit } from "../model/verdict.ts";
import { Coverage } from "./coverage.ts";
import { type Evaluation, type Failed, shortestFirst } from "./evaluation.ts";
import type { Evaluator } from "./evaluator.ts";
import { Refusals } from "./refusals.ts";
import type { Generator, LargeInputs, Opened, TestInput } from "./roles.ts";
import { Rounds } from "./rounds.ts";

export interface SearchPlan {
  seed: number;
  runs: number;
  durationMs: number;
  /** How many more inputs are looked through after a first failure, for smaller ones. */
  lookout: number;
  concurrency: number;
  /** Makes one more generator, given inputs of the others. It is slow to start, so they have their turn first. */
  openValidatorInputs?(generated: Buffer[]): Promise<Opened>;
  onProgress?(text: string): void;
}

const keptFailures = 4;
const keptExamples = 300;
const longestExampleBytes = 100_000;
/** The largest inputs come after this many others, which find most faults more cheaply. */
const runsBeforeLargest = 100;
const largestCount = 3;
const lookoutsAfterLargest = 5;
/** A search of no more runs has no room for them, nor for a second kind of generator. */
const fewRuns = 30;
/** When, in a timed search, each kind of generator must have begun its last large input. */
const shares = { only: 0.5, first: 0.35, second: 0.8 };
/** Each failure that is dropped costs a run of every reference, and on a large input a whole limit. */
const mostDropped = { inAll: 12, large: 2 };
const keptCostliest = 2;
/** An input is costly if it takes this much longer than three times the quickest. */
const costlyMs = 10;
/** Refused inputs are made up for, up to this many for each run that was asked for. */
const replacementsPerRun = 4;

/** Evaluates generated inputs until enough have failed. It can be read at any time. */
export class RandomSearch {
  /** The smallest failures, smallest first. */
  failures: Failed[] = [];
  /** Valid inputs, from which the shrinker learns their format. */
  readonly examples: Buffer[] = [];
  wasRestarted = false;
  readonly refusals: Refusals = new Refusals();
  validatorInputs: Opened | undefined;
  private readonly evaluator: Evaluator;
  private readonly generators: Generator[];
  private readonly plan: SearchPlan;
  private costliest: Evaluation[] = [];
  private quickestMs = Infinity;
  private coverage = new Coverage();
  private reachedMaximum: boolean | null;
  private startedMs = performance.now();
  private elapsedMs = 0;

  constructor(evaluator: Evaluator, generators: Generator[], plan: SearchPlan) {
    this.evaluator = evaluator;
    this.generators = generators;
    this.plan = plan;
    this.reachedMaximum = generators.some(({ largest }) => largest) ? false : null;
  }

  get summary(): PropertyResult {
    const { reachedMaximum, coverage, plan, failures, evaluator } = this;
    const [failed, wallTimeMs] = [failures.length > 0, Math.round(this.elapsedMs)];
    const worst = evaluator.worstUsage;
    return { ...coverage.counts, seed: plan.seed, failed, wallTimeMs, reachedMaximum, worst };
  }

  async run(): Promise<void> {
    const { trust } = this.evaluator.setup;
    // Each disagreement turns a warm runner off, so this ends.
    for (;;) {
      const disagreements = trust.disagreements;
      const wasMisled = (): boolean => trust.disagreements > disagreements && !this.evaluator.best;
      await this.sweep(wasMisled);
      const hasNotLooked = this.coverage.counts.runs === 0 && !this.evaluator.best;
      if (hasNotLooked) this.refusals.throwIfAnyOfSpec();
      if (!wasMisled()) return;
      [this.wasRestarted, this.coverage, this.startedMs] = [true, new Coverage(), performance.now()];
    }
  }

  private get sinceStartMs(): number {
    return performance.now() - this.startedMs;
  }

  /** Each kind of generator alone, up to its largest inputs, and then all in turn. */
  private async sweep(isAbandoned: () => boolean): Promise<void> {
    const { evaluator, plan, generators: own, refusals } = this;
    const isLate = (): boolean => this.sinceStartMs > plan.durationMs;
    const hasLooked = (): boolean =>
      this.coverage.counts.runs > 0 || (own.length === 0 && refusals.total > 0);
    const isOver = (): boolean =>
      (isLate() && hasLooked()) || isAbandoned() || Boolean(evaluator.budget?.isOutOfTime);
    const rounds = new Rounds(own, plan.seed, evaluator.setup.signal, isLate);
    let [runs, endOfLookout] = [plan.runs, Infinity];

    const sampleUpTo = async (total: number, untilMs = Infinity): Promise<void> => {
      while (!isOver() && this.sinceStartMs < untilMs) {
        if (evaluator.best) endOfLookout = Math.min(endOfLookout, rounds.made + plan.lookout);
        if (refusals.dropped.length >= mostDropped.inAll) rounds.generators = own;
        const replaced = Math.min(refusals.total, replacementsPerRun * plan.runs);
        const left = Math.min(total + replaced, endOfLookout) - rounds.made;
        const round = left > 0 ? await rounds.next(left) : [];
        if (round.length === 0) return;
        await this.tryRound(round, isOver, false);
      }
    };
    const lead = async (generators: Generator[], smallRuns: number, share: number): Promise<void> => {
      const bounded = plan.runs > fewRuns ? generators.filter(({ largest }) => largest) : [];
      const [done, untilMs] = [Math.max(0, rounds.made - refusals.total), share * plan.durationMs];
      rounds.generators = generators;
      await sampleUpTo(
        Math.min(done + smallRuns, runs - bounded.length * largestCount),
        (this.sinceStartMs + untilMs) / 2,
      );
      if (evaluator.best) return;
      for (const generator of bounded)
        if (!evaluator.best && !isOver())
          runs -= await this.tryLargest(generator, {
            isOver,
            untilMs,
            most: runs - rounds.made + refusals.total,
          });
      // A wrong answer on a large input is dear to shrink, and many small inputs are cheap to try.
      const { best } = evaluator as Evaluator;
      if (best?.verdict !== "WA" || !evaluator.setup.solution.isQuick) return;
      endOfLookout = rounds.made + lookoutsAfterLargest * plan.lookout;
      while (this.failures.length < 2 && !isOver() && rounds.made < endOfLookout) {
        const before = rounds.made;
        await sampleUpTo(before + runsBeforeLargest);
        if (rounds.made === before) break;
      }
      endOfLookout = rounds.made;
    };

    try {
      const hasSecond = plan.openValidatorInputs !== undefined && (own.length === 0 || plan.runs > fewRuns);
      if (hasSecond) await lead(own, Math.min(runsBeforeLargest, Math.floor(runs / 2)), shares.first);
      else if (own.some(({ largest }) => largest)) await lead(own, runsBeforeLargest, shares.only);
      const second = hasSecond && !evaluator.best && !isOver() ? await this.openValidatorInputs() : undefined;
      if (second) {
        await lead(
          [second],
          Math.min(runsBeforeLargest, Math.ceil(0.75 * (runs - rounds.made))),
          shares.second,
        );
        if (!evaluator.best) rounds.generators = [...own, second];
      }
      await sampleUpTo(runs);
    } finally {
      await rounds.close();
    }
  }

  /** Like a build, it is not part of the search's time. */
  private async openValidatorInputs(): Promise<Generator | undefined> {
    const beforeMs = performance.now();
    this.validatorInputs ??= await this.plan.openValidatorInputs?.(this.examples);
    this.startedMs += performance.now() - beforeMs;
    const { generator } = this.validatorInputs ?? {};
    if (generator) this.reachedMaximum ??= false;
    return generator;
  }

  /** Gives the number of inputs that counted. */
  private async tryLargest(
    generator: Generator,
    { isOver, untilMs, most }: { isOver: () => boolean; untilMs: number; most: number },
  ): Promise<number> {
    const { counts } = this.coverage;
    const [first, dropped] = [counts.runs, this.refusals.dropped.length];
    for await (const { inputs, isMaximum } of this.largeInputs(generator)) {
      const before = counts.runs;
      await this.tryRound(inputs.slice(0, most - (before - first)), isOver, true);
      if (counts.runs > before) this.reachedMaximum = this.reachedMaximum || isMaximum || null;
      const isFutile = this.refusals.dropped.length >= dropped + mostDropped.large;
      if (this.evaluator.best || isFutile || counts.runs - first >= most || this.sinceStartMs > untilMs)
        break;
    }
    return counts.runs - first;
  }

  /** What has cost the solution most time is likeliest to be too slow when it is large. */
  private async *largeInputs(generator: Generator): AsyncIterable<LargeInputs> {
    for (const { input, timeMs = 0 } of this.costliest.splice(0)) {
      const grown = timeMs > 3 * this.quickestMs + costlyMs ? await input.source?.grow?.() : undefined;
      if (grown) yield { inputs: [grown], isMaximum: false };
    }
    yield* generator.largest?.(this.plan.seed, largestCount) ?? [];
  }

  /** Tries the shortest first, and stops once longer ones could not be kept. */
  private async tryRound(round: TestInput[], isOver: () => boolean, isExact: boolean): Promise<void> {
    const { evaluator, plan } = this;
    const inputs = round
      .filter((input) => this.couldBeKept(input))
      .sort((a, b) => a.bytes.length - b.bytes.length);
    // Twice the cores, so that a worker never waits for this process to prepare its next input.
    const concurrency = (evaluator.setup.solution.isQuick ? 2 : 1) * plan.concurrency;
    const parallelism = { concurrency, lookahead: 4 * concurrency, signal: evaluator.setup.signal };
    const evaluate = (input: TestInput, signal: AbortSignal): Promise<Evaluation> =>
      evaluator.evaluate(input, signal, { isExact });
    for await (const evaluation of inOrder(inputs, parallelism, evaluate)) {
      if (!this.couldBeKept(evaluation.input)) break;
      evaluator.payFor(evaluation);
      this.record(this.needsConfirming(evaluation) ? await evaluator.confirm(evaluation) : evaluation);
      if (isOver()) break;
    }
    const room = keptExamples - this.examples.length;
    const short = round.slice(0, room).filter(({ bytes }) => bytes.length < longestExampleBytes);
    this.examples.push(...short.map(({ bytes }) => evaluator.setup.asStored(bytes)));
  }

  private couldBeKept({ bytes }: TestInput): boolean {
    const { failures, plan } = this;
    if (failures.length > 0 && plan.lookout === 0) return false;
    const longest = failures.find(({ verdict }) => exceedsLimit(verdict)) ?? failures.at(keptFailures - 1);
    return bytes.length < (longest?.input.bytes.length ?? Infinity);
  }

  private needsConfirming(evaluation: Evaluation): boolean {
    const { best, wantsTimeouts } = this.evaluator;
    const { spec, isFromValidator } = evaluation.input.source ?? {};
    if (evaluation.kind === "unfinished") return wantsTimeouts;
    if (evaluation.kind !== "failed") return evaluation.kind === "invalid" && !spec && !isFromValidator;
    const isNews = this.failures.length === 0 || evaluation.verdict !== best?.verdict;
    return (isNews || Boolean(isFromValidator)) && this.evaluator.isWanted(evaluation.verdict);
  }

  private record(evaluation: Evaluation): void {
    if (evaluation.kind === "invalid" || evaluation.kind === "helperFault" || evaluation.kind === "dropped") {
      this.refusals.add(evaluation, this.coverage.counts.runs);
      return;
    }
    this.elapsedMs = this.sinceStartMs;
    if (evaluation.kind === "unfinished") return;
    this.coverage.add(evaluation);
    this.showProgress();
    if (evaluation.input.source?.grow) this.noteCost(evaluation);
    if (evaluation.kind !== "failed" || evaluation.verdict !== this.evaluator.best?.verdict) return;
    const others = this.failures.filter(
      ({ verdict, input }) => verdict === evaluation.verdict && !input.bytes.equals(evaluation.input.bytes),
    );
    this.failures = shortestFirst([...others, evaluation]).slice(0, keptFailures);
  }

  private noteCost(evaluation: Evaluation): void {
    this.quickestMs = Math.min(this.quickestMs, evaluation.timeMs ?? Infinity);
    this.costliest = [...this.costliest, evaluation]
      .sort((a, b) => (b.timeMs ?? 0) - (a.timeMs ?? 0))
      .slice(0, keptCostliest);
  }

  private showProgress(): void {
    const { runs } = this.coverage.counts;
    if (runs % 16 !== 1 && this.evaluator.setup.solution.isQuick) return;
    const rate = Math.round((1000 * runs) / this.elapsedMs);
    this.plan.onProgress?.(
      count(runs, "generated case") + (rate > 0 ? `, ${formatNumber(rate)} a second` : ""),
    );
  }
}
