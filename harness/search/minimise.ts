import { isUtf8 } from "node:buffer";
import { type Outcome, type Tester, TextShrinker } from "../input/inferred/shrinker.ts";
import { Random } from "../input/random.ts";
import { Interrupted, JudgeError } from "../model/error.ts";
import { remembered, settleAll } from "../model/lazy.ts";
import { MiB } from "../model/limits.ts";
import { formatSize } from "../model/units.ts";
import { exceedsLimit, type Verdict } from "../model/verdict.ts";
import { TooSlow } from "./properties.ts";
import type { Suspect, Trial } from "./trial.ts";

/** Counted in quick executions, so that results repeat. The clock is only a backstop. */
export interface Budget {
  /** How many generated inputs are looked through for a smaller start, when a stored case has failed. */
  lookout: number;
  descent: number;
  exploration: number;
  /** How many TLEs the whole of it would buy. */
  timeouts: number;
  wallMs: number;
}

export const budgets = {
  test: { lookout: 48, descent: 6000, exploration: 32, timeouts: 3, wallMs: 20_000 },
  stress: { lookout: 300, descent: 20_000, exploration: 700, timeouts: 10, wallMs: 20_000 },
} satisfies Record<string, Budget>;

export const largestShrinkableBytes: number = 4 * MiB;

/** What an execution costs, in quick executions. */
const prices = { invalid: 0.5, quick: 1, slowStart: 25, heavy: 200 };
const checkpointMs = 700;

interface Finding {
  outcome: Outcome;
  price: number;
  suspect?: Suspect;
}

/** Shrinks failures, with their verdict held fixed. It can be read at any time. */
export class Minimiser {
  /** The smallest failure that real processes have shown. */
  best: Suspect;
  /** The same, among inputs that a generator made. */
  bestGenerated: Suspect;
  ranOut = false;
  private readonly trial: Trial;
  private readonly budget: Budget;
  private readonly verdict: Verdict;
  private readonly encoding: BufferEncoding;
  private readonly patienceMs: number;
  private readonly findings = new Map<string, Promise<Finding>>();
  private readonly deadlineMs: number;
  private checkedAtMs = performance.now();

  /** `first` has been confirmed. */
  constructor(trial: Trial, first: Suspect, budget: Budget) {
    this.trial = trial;
    this.best = first;
    this.bestGenerated = first;
    this.budget = budget;
    this.verdict = first.verdict;
    this.encoding = isUtf8(first.input) ? "utf8" : "latin1";
    this.patienceMs = Math.max(500, 3 * (first.failure?.run.wallTimeMs ?? 0));
    this.deadlineMs = performance.now() + budget.wallMs;
  }

  async run(suspects: Suspect[], examples: Buffer[]): Promise<void> {
    const starts = suspects
      .filter(({ verdict }) => verdict === this.verdict)
      .slice(0, exceedsLimit(this.verdict) ? 1 : this.trial.isQuick ? undefined : 2);
    await this.shrink(starts, examples);
    if (!this.trial.wasMisled) return;
    this.findings.clear();
    await this.shrink([this.best], examples);
  }

  private async shrink(starts: Suspect[], examples: Buffer[]): Promise<void> {
    const share = this.budget.descent / starts.length;
    const testers = starts.map(() => this.tester(share));
    const hasValidator = await this.trial.aids.hasValidator();
    // fast-check goes one step at a time. With a validator the text shrinker is free enough to do without.
    const narrowed = [...starts];
    for (const [index, start] of starts.slice(0, hasValidator ? 1 : undefined).entries()) {
      narrowed[index] = await this.withFastCheck(start, testers[index], share / 2);
    }
    if (!hasValidator) {
      await this.accept(shortest(narrowed));
      this.bestGenerated = this.best;
    }

    const texts = narrowed.map(({ input }) => this.textOf(input));
    const shrinker = new TextShrinker(
      texts,
      examples.map((input) => this.textOf(input)),
      hasValidator,
    );
    const ends = await settleAll(texts.map((text, index) => shrinker.descend(text, testers[index])));
    let leader = shortest(
      await settleAll(ends.map(async (text, index) => (await this.suspectFor(text)) ?? narrowed[index])),
    );
    this.ranOut = testers[ends.indexOf(this.textOf(leader.input))]?.isSpent() ?? false;

    const random = new Random();
    while (!exceedsLimit(this.verdict)) {
      const lead = await shrinker.explore(
        this.textOf(leader.input),
        this.tester(this.budget.exploration),
        random,
      );
      if (lead === undefined) break;
      leader = (await this.suspectFor(await shrinker.descend(lead, this.tester(share)))) ?? leader;
      if (leader.input.length > Buffer.byteLength(lead, this.encoding)) break;
    }
    await this.accept(leader);
  }

  /** fast-check knows the generator's structure, which the text shrinker can only guess. */
  private async withFastCheck(start: Suspect, tester: Purse, allowance: number): Promise<Suspect> {
    const properties = start.from && (await this.trial.aids.arbitrary());
    if (!properties || !start.from) return start;
    let best = start;
    // Its first candidate is the failure itself.
    await properties.ask("startShrinking", start.from);
    let candidate = await properties.ask("goOnShrinking", { failed: true });
    let misses = 0;
    while (candidate !== null && misses < 25 && tester.spent() < allowance && !tester.isSpent()) {
      const failed = (await tester.test(candidate)) === "fails";
      const suspect = failed ? await this.suspectFor(candidate) : undefined;
      const isShorter = suspect !== undefined && suspect.input.length < best.input.length;
      if (suspect && suspect.input.length <= best.input.length) best = suspect;
      misses = isShorter ? 0 : misses + 1;
      candidate = await properties.ask("goOnShrinking", { failed });
    }
    return best;
  }

  private tester(allowance: number): Purse {
    let spent = 0;
    let paidForLength = Infinity;
    const isCheap = !exceedsLimit(this.verdict);
    return {
      spent: () => spent,
      considered(length) {
        // Halving a long input earns the budget back, which can happen only a few times.
        if (isCheap && length > 1000 && length <= paidForLength / 2) [spent, paidForLength] = [0, length];
        spent += Math.min(60, length / 1000);
      },
      isSpent: () => spent >= allowance || performance.now() > this.deadlineMs,
      test: async (candidate) => {
        const { outcome, price, suspect } = await remembered(this.findings, candidate, () =>
          this.examine(candidate),
        );
        spent += price;
        if (candidate.length > 10_000) this.forgetLongerThan(candidate, outcome);
        if (suspect) await this.checkpoint(suspect);
        return outcome;
      },
    };
  }

  /** Keeps memory flat while a large input shrinks: of the long candidates, only the last failures are held. */
  private forgetLongerThan(candidate: string, outcome: Outcome): void {
    if (outcome !== "fails") this.findings.delete(candidate);
    else
      for (const text of this.findings.keys()) if (text.length > candidate.length) this.findings.delete(text);
  }

  private async suspectFor(text: string): Promise<Suspect | undefined> {
    return (await this.findings.get(text))?.suspect;
  }

  private async examine(text: string): Promise<Finding> {
    const input = Buffer.from(text, this.encoding);
    const { aids, answers, isQuick } = this.trial;
    const haste = { mayGuess: true, timeLimitMs: Math.max(1000, this.patienceMs) };
    try {
      if (await aids.whyInvalid(input, haste)) return { outcome: "invalid", price: prices.invalid };
      const answer = await answers?.generated(input, haste);
      const suspect = await this.trial.probe({ input, answer }, this.verdict, this.patienceMs);
      const price = this.priceOf(suspect?.verdict ?? "AC", isQuick);
      return suspect?.verdict === this.verdict
        ? { outcome: "fails", price, suspect }
        : { outcome: "passes", price };
    } catch (error) {
      // A helper that cannot cope with a made-up input disqualifies the input, and nothing more.
      if (!(error instanceof JudgeError)) throw error;
      return { outcome: "invalid", price: error instanceof TooSlow ? prices.heavy : prices.quick };
    }
  }

  private priceOf(verdict: Verdict, isQuick: boolean): number {
    if (verdict === "TLE" && this.verdict === "TLE") return this.budget.descent / this.budget.timeouts;
    if (exceedsLimit(verdict) || exceedsLimit(this.verdict)) return prices.heavy;
    return isQuick ? prices.quick : prices.slowStart;
  }

  /** Confirms progress now and then, so that an interruption has something real to show. */
  private async checkpoint(suspect: Suspect): Promise<void> {
    const { session, problem } = this.trial.grader.context;
    if (session.signal.aborted) throw new Interrupted();
    session.status(
      `${problem.id}: shrinking, at ${formatSize(Math.min(suspect.input.length, this.best.input.length))}`,
    );
    if (performance.now() - this.checkedAtMs < checkpointMs || !(await this.trial.aids.hasValidator()))
      return;
    this.checkedAtMs = performance.now();
    await this.accept(suspect);
  }

  /** Makes a suspect the best, if it is no longer and real processes agree with every guess about it. */
  private async accept(suspect: Suspect): Promise<void> {
    if (suspect.input.equals(this.best.input) || suspect.input.length > this.best.input.length) return;
    if (await this.trial.aids.whyInvalid(suspect.input)) return;
    const real = await this.trial.confirm(suspect);
    if (real?.verdict === this.verdict && real.input.length <= this.best.input.length) this.best = real;
  }

  private textOf(input: Buffer): string {
    return input.toString(this.encoding);
  }
}

interface Purse extends Tester {
  spent(): number;
}

function shortest(suspects: Suspect[]): Suspect {
  return suspects.toSorted((a, b) => a.input.length - b.input.length || a.input.compare(b.input))[0];
}
