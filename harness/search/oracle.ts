import { hashOf } from "../files/content.ts";
import { TooSlow } from "../judge/helper.ts";
import { type Answer, knownAnswer } from "../model/answer.ts";
import type { Content } from "../model/content.ts";
import type { RunOptions } from "../run/audited-runner.ts";
import type { Oracle } from "./roles.ts";

/** `answer` in properties.ts, or a reference. Either throws TooSlow when its time is up. */
export interface AnswerSource {
  file: string;
  answer(input: Buffer, options: RunOptions): Promise<{ content: Buffer; timeMs: number }>;
  storedAnswer(input: Content, name: string): Promise<Content>;
}

export interface Patience {
  /** Enough for a program that the real judge would accept. */
  usualMs: number;
  longestMs: number;
}

const leastPatienceMs = 500;
/** Below this, an input's length says nothing about its cost. */
const longInputBytes = 1000;

export function constantOracle(kind: "notNeeded" | "none"): Oracle {
  const answer = async (): Promise<Answer> => ({ kind });
  return { file: undefined, answer, storedAnswer: answer };
}

/**
 * A brute force is meant to be slow, so running out of time is an answer and not a fault. The wait follows
 * what it has needed so far, so that a search does not spend its time on inputs that are beyond it.
 */
export class PatientOracle implements Oracle {
  readonly file: string;
  private readonly source: AnswerSource;
  private readonly patience: Patience;
  private readonly unanswered = new Set<string>();
  private slowestMs: number | undefined;
  private longestAnsweredBytes = 0;
  private shortestUnansweredBytes = Infinity;

  constructor(source: AnswerSource, patience: Patience) {
    this.file = source.file;
    this.source = source;
    this.patience = patience;
  }

  /** A `timeLimitMs` asks for haste, but an answer may still take as long as earlier ones did. */
  async answer(input: Buffer, options: RunOptions): Promise<Answer> {
    const { length } = input;
    const isBeyondIt =
      length > Math.max(longInputBytes, this.longestAnsweredBytes) &&
      length >= this.shortestUnansweredBytes / 2;
    if (isBeyondIt || (this.unanswered.size > 0 && this.unanswered.has(hashOf(input))))
      return { kind: "tooSlow" };

    const given = await unlessTooSlow(
      this.source.answer(input, { ...options, timeLimitMs: this.waitMs(options.timeLimitMs) }),
    );
    if (given) {
      this.slowestMs = Math.max(this.slowestMs ?? 0, given.timeMs);
      this.longestAnsweredBytes = Math.max(this.longestAnsweredBytes, length);
      return knownAnswer(given.content);
    }
    this.unanswered.add(hashOf(input));
    if (options.timeLimitMs === undefined)
      this.shortestUnansweredBytes = Math.min(this.shortestUnansweredBytes, length);
    return { kind: "tooSlow" };
  }

  async storedAnswer(input: Content, name: string): Promise<Answer> {
    const content = await unlessTooSlow(this.source.storedAnswer(input, name));
    return content ? knownAnswer(content) : { kind: "tooSlow" };
  }

  private waitMs(hurriedMs: number | undefined): number {
    const { usualMs, longestMs } = this.patience;
    const hasTimedOut = this.shortestUnansweredBytes < Infinity;
    const firstMs = this.slowestMs === undefined ? longestMs : usualMs;
    const floorMs = hurriedMs ?? (hasTimedOut ? 0 : firstMs);
    return Math.min(longestMs, Math.max(leastPatienceMs, floorMs, 3 * (this.slowestMs ?? 0)));
  }
}

async function unlessTooSlow<T>(answering: Promise<T>): Promise<T | undefined> {
  try {
    return await answering;
  } catch (error) {
    if (error instanceof TooSlow) return undefined;
    throw error;
  }
}
