import { shown } from "../files/paths.ts";
import { quoteInput } from "../judge/helper.ts";
import { JudgeError } from "../model/error.ts";
import { inOrder } from "../model/parallel.ts";
import type { PropertyResult } from "../model/result.ts";
import { count, formatNumber } from "../model/units.ts";
import { exceedsLimit } from "../model/verdict.ts";
import { Coverage } from "./coverage.ts";
import { type Evaluation, type Failed, shortestFirst } from "./evaluation.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Generator, TestInput } from "./roles.ts";
import { Rounds } from "./rounds.ts";

export interface SearchPlan {
  seed: number;
  runs: number;
  durationMs: number;
  /** How many more inputs are looked through after a first failure, for smaller ones. */
  lookout: number;
  concurrency: number;
  onProgress?(text: string): void;
}

type Refusal = Extract<Evaluation, { kind: "invalid" | "helperFault" }>;

const keptFailures = 4;
const keptExamples = 300;
const longestExampleBytes = 100_000;
/** The largest inputs come after this many others, which find most faults more cheaply. */
const runsBeforeLargest = 100;
const largestCount = 3;
/** No more of them are begun after this much of a timed search, so that small inputs have the rest. */
const shareForLargest = 0.5;
/** A spec whose inputs are refused more often than this is at odds with the validator. */
const refusalsPerRun = 50;
/** Refused inputs are made up for, up to this many for each run that was asked for. */
const replacementsPerRun = 4;

/** Evaluates generated inputs until enough have failed. It can be read at any time. */
export class RandomSearch {
  /** The smallest failures, smallest first. */
  failures: Failed[] = [];
  /** Valid inputs, from which the shrinker learns their format. */
  readonly examples: Buffer[] = [];
  wasRestarted = false;
  /** How many of a spec's inputs a validator refused, or the reference could not answer. */
  passedOver = 0;
  private readonly evaluator: Evaluator;
  private readonly generators: Generator[];
  private readonly plan: SearchPlan;
  private lastRefusal: Refusal | undefined;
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
      if (hasNotLooked && this.lastRefusal) throw faultOf(this.lastRefusal);
      if (!wasMisled()) return;
      [this.wasRestarted, this.coverage, this.startedMs] = [true, new Coverage(), performance.now()];
    }
  }

  private async sweep(isAbandoned: () => boolean): Promise<void> {
    const { evaluator, plan } = this;
    const isLate = (): boolean => performance.now() - this.startedMs > plan.durationMs;
    const isOver = (): boolean =>
      (isLate() && this.coverage.counts.runs > 0) || isAbandoned() || Boolean(evaluator.budget?.isOutOfTime);
    const rounds = new Rounds(this.generators, plan.seed, evaluator.setup.signal, isLate);
    let endOfLookout = Infinity;
    const sampleUpTo = async (total: number): Promise<void> => {
      while (!isOver()) {
        if (evaluator.best) endOfLookout = Math.min(endOfLookout, rounds.made + plan.lookout);
        const replaced = Math.min(this.passedOver, replacementsPerRun * plan.runs);
        const left = Math.min(total + replaced, endOfLookout) - rounds.made;
        if (left <= 0) return;
        const round = await rounds.next(left);
        if (round.length === 0) return;
        await this.tryRound(round, isOver, false);
      }
    };

    const bounded = plan.runs > 10 * largestCount ? this.generators.filter(({ largest }) => largest) : [];
    let runs = plan.runs;
    try {
      if (bounded.length > 0)
        await sampleUpTo(Math.min(runsBeforeLargest, runs - bounded.length * largestCount));
      for (const generator of bounded)
        if (!evaluator.best && !isOver()) runs -= await this.tryLargest(generator, isOver);
      await sampleUpTo(runs);
    } finally {
      await rounds.close();
    }
  }

  /** Gives the number of inputs that were made. */
  private async tryLargest(generator: Generator, isOver: () => boolean): Promise<number> {
    const { seed, durationMs } = this.plan;
    let made = 0;
    for await (const { inputs, isMaximum } of generator.largest?.(seed, largestCount) ?? []) {
      const before = this.coverage.counts.runs;
      await this.tryRound(inputs, isOver, true);
      made += inputs.length;
      if (this.coverage.counts.runs > before) this.reachedMaximum = this.reachedMaximum || isMaximum || null;
      if (this.evaluator.best || performance.now() - this.startedMs > shareForLargest * durationMs) break;
    }
    return made;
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
    if (evaluation.kind === "unfinished") return wantsTimeouts;
    if (evaluation.kind !== "failed") return evaluation.kind === "invalid" && !evaluation.input.source?.spec;
    const isNews = this.failures.length === 0 || evaluation.verdict !== best?.verdict;
    return isNews && this.evaluator.isWanted(evaluation.verdict);
  }

  private record(evaluation: Evaluation): void {
    if (evaluation.kind === "invalid" || evaluation.kind === "helperFault") {
      const { spec } = evaluation.input.source ?? {};
      const isExpected = spec && (evaluation.kind === "invalid" || !spec.isComplete);
      const isHopeless = ++this.passedOver > refusalsPerRun * (this.coverage.counts.runs + 3);
      if (!isExpected || isHopeless) throw faultOf(evaluation);
      this.lastRefusal = evaluation;
      return;
    }
    this.elapsedMs = performance.now() - this.startedMs;
    if (evaluation.kind === "unfinished") return;
    this.coverage.add(evaluation);
    this.showProgress();
    if (evaluation.kind !== "failed" || evaluation.verdict !== this.evaluator.best?.verdict) return;
    const others = this.failures.filter(
      ({ verdict, input }) => verdict === evaluation.verdict && !input.bytes.equals(evaluation.input.bytes),
    );
    this.failures = shortestFirst([...others, evaluation]).slice(0, keptFailures);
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

/** A generator's own input must be one that every other helper can cope with. */
function faultOf(evaluation: Refusal): JudgeError {
  const { bytes, source: { file = "", seed, isGiven, spec } = {} } = evaluation.input;
  const [generator, when] = [`The generator ${shown(file)}`, seed === undefined ? "" : ` with seed ${seed}`];
  if (bytes.length === 0 && !isGiven)
    return new JudgeError(`${generator} printed nothing${when}. Mend the generator.`, file);
  if (evaluation.kind === "helperFault") return evaluation.fault;
  if (isGiven) return new JudgeError(`${shown(file)} is not a valid input. ${evaluation.reason}`, file);
  if (spec) {
    const refusal = `Nearly every input from ${shown(file)} is refused. On ${quoteInput(bytes)}, ${evaluation.reason}`;
    return new JudgeError(`${refusal}\nAdd that constraint to the spec, or mend the validator.`, file);
  }
  const message = `${generator} gave an invalid input${when}. On ${quoteInput(bytes)}, ${evaluation.reason}`;
  return new JudgeError(`${message}\nMend the generator or the validator.`, file);
}
