import { hashOf } from "../files/content.ts";
import { inParallel } from "../model/parallel.ts";
import type { PropertyResult } from "../model/result.ts";
import { count, formatNumber } from "../model/units.ts";
import { exceedsLimit, type Verdict } from "../model/verdict.ts";
import { isAudited } from "./assistant.ts";
import { type Offer, Supply } from "./supply.ts";
import type { Suspect, Trial } from "./trial.ts";

export interface Plan {
  seed: number;
  runs: number;
  durationMs: number;
  /** Failures with another verdict are of no use. */
  wanted?: Verdict;
  /** False stops at the first failure, where it will not be shrunk. */
  wantsSeveral: boolean;
}

const keptSuspects = 4;
const largeCases = 3;
/** How many more inputs are looked through after the first failure, for smaller ones. */
const encore = 300;
const mostSlowFailures = 2;
const keptExamples = 300;

/** Searches generated inputs for failures. It can be read at any time, so an interruption loses nothing. */
export class Hunt {
  /** The smallest failures, smallest first. */
  suspects: Suspect[] = [];
  /** The first failure that a real process showed. */
  confirmed: Suspect | undefined;
  readonly examples: Buffer[] = [];
  readonly notes: string[] = [];
  private readonly trial: Trial;
  private readonly plan: Plan;
  private readonly distinct = new Set<number>();
  private startedMs = performance.now();
  private elapsedMs = 0;
  private runs = 0;
  private compared = 0;
  private slowFailures = 0;

  constructor(trial: Trial, plan: Plan) {
    this.trial = trial;
    this.plan = plan;
  }

  get summary(): PropertyResult {
    const { runs, compared } = this;
    const [failed, wallTimeMs] = [this.confirmed !== undefined, Math.round(this.elapsedMs)];
    return { runs, seed: this.plan.seed, distinctInputs: this.distinct.size, compared, failed, wallTimeMs };
  }

  async run(): Promise<void> {
    await this.sweep();
    if (this.runs > 1 && this.distinct.size === 1)
      this.notes.push("Every generated input was the same. Does the generator use its seed?");
    if (!this.trial.wasMisled || this.confirmed) return;
    this.trial.wasMisled = false;
    this.notes.push("The warm runner disagreed with a real process, so real processes were used throughout.");
    [this.runs, this.compared, this.suspects, this.startedMs] = [0, 0, [], performance.now()];
    this.distinct.clear();
    await this.sweep();
  }

  private async sweep(): Promise<void> {
    const supply = new Supply(this.trial, this.plan.seed);
    let left = this.plan.runs;
    let owesLarge = left > 10 * largeCases && (await this.trial.aids.arbitrary()) !== undefined;
    if (owesLarge) left -= largeCases;
    const fetchRound = (): Promise<Offer[]> | undefined => {
      const round = left > 0 ? supply.nextRound(left, () => this.isLate()) : undefined;
      round?.catch(() => {});
      return round;
    };

    let next = fetchRound();
    try {
      while (next) {
        const offers = await next;
        left -= offers.length;
        // The next round is made while this one runs.
        next = fetchRound();
        const hadFailed = this.confirmed !== undefined;
        await this.tryRound(offers, false);
        if (this.confirmed && !hadFailed) left = Math.min(left, encore);
        if (this.isOver()) break;
        if (owesLarge && !this.confirmed && (left <= 0 || this.runs >= 100)) {
          owesLarge = false;
          const large = await supply.large(largeCases);
          await this.tryRound(large, true);
          left += largeCases - large.length;
          next ??= fetchRound();
        }
      }
    } finally {
      await next?.catch(() => {});
    }
    if (supply.lackedAnswers)
      this.notes.push(
        "The largest inputs were checked only for crashes and limits: their answers took too long.",
      );
  }

  private isLate(): boolean {
    return performance.now() - this.startedMs > this.plan.durationMs;
  }

  private isOver(): boolean {
    const hasEnough = this.confirmed !== undefined && !this.plan.wantsSeveral;
    return hasEnough || this.slowFailures >= mostSlowFailures || this.trial.wasMisled || this.isLate();
  }

  /**
   * Tries the shortest first, and stops once longer ones could not be kept. What is kept and counted
   * depends only on that order, and not on which runs happened to finish first.
   */
  private async tryRound(round: Offer[], isLarge: boolean): Promise<void> {
    const { session } = this.trial.grader.context;
    this.examples.push(
      ...round
        .slice(0, keptExamples - this.examples.length)
        .map(({ input }) => input)
        .filter(({ length }) => length < 1e5),
    );
    const yardstick =
      this.suspects.find(({ verdict }) => exceedsLimit(verdict)) ?? this.suspects[keptSuspects - 1];
    const offers = round
      .filter(({ input }) => input.length < (yardstick?.input.length ?? Infinity))
      .sort((a, b) => a.input.length - b.input.length);

    const found = new Map<number, Suspect>();
    const hadAnswer = new Map<number, boolean>();
    let cutoff = offers.length;
    const firstIndex = this.runs;
    try {
      // Twice the cores, so that a worker never waits for this process to prepare its next input.
      await inParallel(
        offers,
        this.trial.isQuick ? 2 * session.pool.jobs : session.pool.jobs,
        async (offer, index) => {
          if (index >= cutoff || (firstIndex + index > 0 && this.isLate())) return;
          const specimen = await offer.complete();
          if (index >= cutoff) return;
          // Once the solution is known to fail, a false pass could cost only a smaller start.
          const isChecked = isAudited(firstIndex + index) && !this.plan.wanted;
          const suspect = await (isLarge
            ? this.trial.forReal(specimen)
            : this.trial.search(specimen, isChecked));
          hadAnswer.set(index, specimen.answer !== undefined);
          if (suspect) cutoff = Math.min(cutoff, this.cutoffOf(found.set(index, suspect)));
          this.showProgress(firstIndex + hadAnswer.size);
        },
      );
    } finally {
      this.count(offers, hadAnswer, cutoff);
    }
    await this.keep(
      [...found]
        .filter(([index]) => index < cutoff)
        .sort(([a], [b]) => a - b)
        .map(([, each]) => each),
    );
  }

  private cutoffOf(found: Map<number, Suspect>): number {
    const indices = [...found.keys()].sort((a, b) => a - b);
    const slow = indices.find((index) => exceedsLimit(found.get(index)?.verdict ?? null));
    return 1 + Math.min(slow ?? Infinity, indices[this.plan.wantsSeveral ? keptSuspects - 1 : 0] ?? Infinity);
  }

  private count(offers: Offer[], hadAnswer: Map<number, boolean>, cutoff: number): void {
    const isInteractive = this.trial.grader.context.interactor !== undefined;
    for (const [index, wasCompared] of hadAnswer) {
      if (index >= cutoff) continue;
      this.runs++;
      if (wasCompared || isInteractive) this.compared++;
      this.distinct.add(Number.parseInt(hashOf(offers[index].input).slice(0, 12), 16));
    }
    this.elapsedMs = performance.now() - this.startedMs;
  }

  private async keep(found: Suspect[]): Promise<void> {
    this.slowFailures += found.filter(({ verdict }) => exceedsLimit(verdict)).length;
    for (const guess of found.filter(({ verdict }) => (this.plan.wanted ?? verdict) === verdict)) {
      if (this.suspects.some(({ input }) => input.equals(guess.input))) continue;
      const suspect = this.confirmed ? guess : await this.trial.confirm(guess);
      if (!suspect) continue;
      this.confirmed ??= suspect;
      this.suspects = [...this.suspects, suspect]
        .sort((a, b) => a.input.length - b.input.length)
        .slice(0, keptSuspects);
    }
  }

  private showProgress(runs: number): void {
    if (runs % 16 !== 1 && this.trial.isQuick) return;
    const rate = formatNumber(Math.round((1000 * runs) / (performance.now() - this.startedMs)));
    const { session, problem } = this.trial.grader.context;
    session.status(`${problem.id}: ${count(runs, "generated case")}, ${rate} a second`);
  }
}
