import { setImmediate } from "node:timers/promises";

/** Work that can be left at each `yield`. No step reads a long input more than a few times over. */
export type Steps<T> = Generator<undefined, T>;

/** Steps that several callers share: one goes on from where another stopped. */
export class SharedSteps<T> {
  private readonly source: Steps<T>;
  private last: IteratorResult<undefined, T> | undefined;

  constructor(source: Steps<T>) {
    this.source = source;
  }

  *steps(): Steps<T> {
    for (;;) {
      if (!this.last?.done) this.last = this.source.next();
      if (this.last.done) return this.last.value;
      yield;
    }
  }
}

const longestTurnMs = 50;
let turnStartMs = 0;

/**
 * Undefined if the budget ends first. The clock decides only when signals and timers get their turn,
 * never what is computed.
 */
export async function runSteps<T>(steps: Steps<T>, budget: { isSpent(): boolean }): Promise<T | undefined> {
  while (!budget.isSpent()) {
    const step = steps.next();
    if (performance.now() - turnStartMs > longestTurnMs) {
      await setImmediate();
      turnStartMs = performance.now();
    }
    if (step.done) return step.value;
  }
  return undefined;
}

/** All at once, for work that is known to be short. */
export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
