import type { Box, Conversation } from "./box.ts";
import type { Job, RunResult } from "./job.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** A long-lived program that answers each line of JSON on its stdin with one on its stdout. */
export class Server<Question, Answer> {
  /** Settles when the program has ended and its box is gone. */
  readonly ended: Promise<RunResult | Error>;
  private readonly box: Box;
  private readonly talk: Conversation;
  private readonly waiting: ((answer: Answer | undefined) => void)[] = [];
  private unread = "";
  private isOver = false;

  constructor(pool: WorkerPool, job: Job) {
    this.box = pool.openBox();
    this.talk = this.box.converse(job);
    this.talk.stdout.setEncoding("utf8").on("data", (text: string) => this.receive(text));
    this.ended = this.talk.ended
      .catch((error: Error) => error)
      .finally(() => {
        this.stop();
        return pool.closeBox(this.box);
      });
  }

  /** Undefined if the program ends or is too slow; it is then of no more use. */
  async ask(question: Question, patienceMs: number): Promise<Answer | undefined> {
    if (this.isOver) return undefined;
    const timer = setTimeout(() => this.stop(), patienceMs);
    const answer = await new Promise<Answer | undefined>((resolve) => {
      this.waiting.push(resolve);
      this.talk.stdin.write(`${JSON.stringify(question)}\n`);
    });
    clearTimeout(timer);
    return answer;
  }

  async close(): Promise<void> {
    this.stop();
    await this.ended;
  }

  private stop(): void {
    this.isOver = true;
    this.box.stop();
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
  }

  private receive(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.unread + lines[0];
    this.unread = lines.pop() ?? "";
    try {
      for (const answer of lines.map((line) => JSON.parse(line))) this.waiting.shift()?.(answer);
    } catch {
      // Something else has written to its stdout, so no later answer can be trusted.
      this.stop();
    }
  }
}
