import { childSignal } from "../model/signal.ts";

/** What may be spent once a solution has failed. Counted in quick executions, so that results repeat. */
export interface BudgetLimits {
  /** How many generated inputs are looked through for a smaller start, when a stored case has failed or runs are slow. */
  lookout: number;
  descent: number;
  /** Once a spec has shrunk one failure to this size, the others are left as they are. */
  enoughBytes: number;
  exploration: number;
  /** The time for slow runs, in time limits. */
  slowRuns: number;
  /** Only a backstop. */
  wallMs: number;
}

export const budgets = {
  test: { lookout: 48, descent: 6000, enoughBytes: 16, exploration: 32, slowRuns: 0.4, wallMs: 20_000 },
  stress: { lookout: 300, descent: 20_000, enoughBytes: 0, exploration: 700, slowRuns: 10, wallMs: 20_000 },
} satisfies Record<string, BudgetLimits>;

/** What an evaluation costs, in quick executions. */
export const prices = { invalid: 0.5, quick: 1, slowStart: 25, overLimit: 200, noAnswer: 500 };

/** A run that takes longer is paid for in time as well. */
export const slowRunMs = 250;
const leastSlowTimeMs = 1000;

/** The time that all the work after a first failure shares. */
export class Budget {
  readonly limits: BudgetLimits;
  /** Fires at the backstop, or with its parent. */
  readonly signal: AbortSignal;
  readonly close: () => void;
  private readonly deadlineMs: number;
  private readonly slowTimeMs: number;
  private spentSlowMs = 0;

  constructor(limits: BudgetLimits, timeLimitMs: number, parent: AbortSignal) {
    const { signal, abort } = childSignal(parent);
    const timer = setTimeout(abort, limits.wallMs);
    this.limits = limits;
    this.signal = signal;
    this.close = () => {
      clearTimeout(timer);
      abort();
    };
    this.deadlineMs = performance.now() + limits.wallMs;
    this.slowTimeMs = Math.max(leastSlowTimeMs, limits.slowRuns * timeLimitMs);
  }

  /** Once time has ended the work, doing it again could give another result. */
  get isOutOfTime(): boolean {
    return this.spentSlowMs >= this.slowTimeMs || performance.now() > this.deadlineMs;
  }

  chargeSlowRun(ms: number): void {
    this.spentSlowMs += ms;
  }

  /** A number of executions for one line of work. If `isRenewable`, halving a long input earns all back. */
  allowance(executions: number, isRenewable: boolean): Allowance {
    let spent = 0;
    let paidForLength = Infinity;
    return {
      spent: () => spent,
      isSpent: () => spent >= executions || this.isOutOfTime,
      charge: (price) => {
        spent += price;
      },
      considered: (length, candidateLength = length) => {
        if (isRenewable && length > 1000 && length <= paidForLength / 2) {
          [spent, paidForLength, this.spentSlowMs] = [0, length, 0];
        }
        // What a candidate leaves out is only passed over, which is far quicker than copying and checking it.
        spent += Math.min(60, (candidateLength + length / 200) / 1000);
      },
    };
  }
}

export interface Allowance {
  spent(): number;
  isSpent(): boolean;
  charge(price: number): void;
  /** Pays for making a candidate from an input of this length. */
  considered(length: number, candidateLength?: number): void;
}
