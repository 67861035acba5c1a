import { cutShort, escapeBytes } from "../files/text.ts";
import { bySize, type Failure } from "../judge/failure.ts";
import type { Grader, Judgement } from "../judge/grader.ts";
import { childSignal } from "../judge/session.ts";
import type { Content } from "../model/content.ts";
import { throwIfInterrupted } from "../model/error.ts";
import type { Options } from "../model/options.ts";
import { inParallel } from "../model/parallel.ts";
import type { Case } from "../model/problem.ts";
import { type CaseResult, unmeasured } from "../model/result.ts";
import { formatNumber } from "../model/units.ts";
import { exceedsLimit, isRejection } from "../model/verdict.ts";
import type { Aids, Answers } from "../search/aids.ts";

const mostSlowFailures = 3;
const keptFailures = 4;

/** Judges stored cases on every core, with the results that one core would give. It can be read at any time. */
export class StoredRun {
  private readonly grader: Grader;
  private readonly cases: Case[];
  private readonly options: Pick<Options, "bail" | "all">;
  private readonly done: (CaseResult | undefined)[] = [];
  private readonly kept = new Map<number, Failure>();
  /** How many cases, from the first, count. It only falls. */
  private cutoff: number;
  private finishedPrefix = 0;
  private slowFailures = 0;
  private hasShownStderr = false;

  constructor(grader: Grader, cases: Case[], options: Pick<Options, "bail" | "all">) {
    this.grader = grader;
    this.cases = cases;
    this.options = options;
    this.cutoff = cases.length;
  }

  get results(): CaseResult[] {
    const stopped = this.options.bail
      ? "skipped after the first failure"
      : "skipped after three cases exceeded a limit";
    return this.cases.map(({ name }, index) => {
      const result = index < this.cutoff ? this.done[index] : undefined;
      return (
        result ?? { name, verdict: null, reason: index < this.cutoff ? "not run" : stopped, ...unmeasured }
      );
    });
  }

  /** The first in order, then the smallest. */
  get failures(): Failure[] {
    const [first, ...rest] = [...this.kept]
      .filter(([index]) => index < this.cutoff)
      .sort(([a], [b]) => a - b)
      .map(([, each]) => each);
    return first ? [first, ...bySize(rest)] : [];
  }

  async run(aids: Aids, answers: () => Promise<Answers | undefined>): Promise<void> {
    const { session, problem, interactor } = this.grader.context;
    const { signal, abort } = childSignal(session.signal);
    let finished = 0;
    // One more than the cores keeps a case ready while this process compares the last.
    await inParallel(this.cases, session.pool.jobs + 1, async (each, index) => {
      if (index >= this.cutoff) return;
      try {
        const input = await inputOf(each, aids);
        const answer =
          each.answer ?? (interactor ? undefined : await (await answers())?.stored(input, each.name));
        this.note(
          index,
          await this.grader.judge({
            name: each.name,
            input,
            answer,
            flags: each.validatorFlags ?? [],
            signal,
          }),
        );
      } catch (error) {
        if (index < this.cutoff) throw error;
      }
      if (this.finishedPrefix >= this.cutoff) abort();
      session.status(
        `${problem.id}: ${formatNumber(++finished)} of ${formatNumber(this.cases.length)} cases`,
      );
    }).finally(abort);
    throwIfInterrupted(session.signal);
  }

  private note(index: number, { verdict, run, failure, output }: Judgement): void {
    const { cpuTimeMs, wallTimeMs, peakMemoryBytes } = run;
    const reason = verdict === null ? "there is no answer to compare with" : failure?.reason;
    const round = (ms: number): number => Math.round(ms * 10) / 10;
    const stderr =
      !failure && run.stderr.length > 0
        ? cutShort(escapeBytes(run.stderr.subarray(0, 2000)), 500)
        : undefined;
    this.done[index] = {
      name: this.cases[index].name,
      verdict,
      cpuTimeMs: cpuTimeMs && round(cpuTimeMs),
      wallTimeMs: round(wallTimeMs),
      peakMemoryBytes,
      reason,
      output,
      stderr: stderr && this.grader.context.solution.rename(stderr),
    };
    if (failure) this.keep(index, failure);

    for (
      let next = this.done[this.finishedPrefix];
      next && this.finishedPrefix < this.cutoff;
      next = this.done[this.finishedPrefix]
    ) {
      this.finishedPrefix++;
      if (this.hasShownStderr) next.stderr = undefined;
      this.hasShownStderr ||= next.stderr !== undefined;
      const isLast = this.options.bail
        ? isRejection(next.verdict)
        : exceedsLimit(next.verdict) && ++this.slowFailures >= mostSlowFailures;
      if (isLast && !this.options.all) this.cutoff = this.finishedPrefix;
    }
  }

  /** A failure holds up to 2 MB, so only the first and the smallest with its verdict are kept. */
  private keep(index: number, failure: Failure): void {
    const inOrder = [...this.kept.set(index, failure)].sort(([a], [b]) => a - b);
    const alike = inOrder.slice(1).filter(([, each]) => each.verdict === failure.verdict);
    for (const [extra] of alike.sort(([, a], [, b]) => a.inputBytes - b.inputBytes).slice(keptFailures))
      this.kept.delete(extra);
  }
}

export async function inputOf({ input }: Case, aids: Aids): Promise<Content> {
  if (!("printedBy" in input)) return input;
  const printer = await aids.assistant("generator", input.printedBy);
  return printer.storedOutput({ input: Buffer.alloc(0), when: () => "while printing its case" });
}
