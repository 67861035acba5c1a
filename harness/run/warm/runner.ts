import { type Limits, MiB } from "../../model/limits.ts";
import { type Command, ceilingsFor, type Job, neverMs } from "../job.ts";
import { Server } from "../server.ts";
import type { WorkerPool } from "../worker-pool.ts";
import type { WarmAnswer, WarmLimits, WarmQuestion } from "./protocol.ts";

export interface WarmRun {
  status: number;
  stdout: Buffer;
  cpuTimeMs: number;
}

export interface WarmSetup {
  pool: WorkerPool;
  /** Starts the program's server. Undefined if it has none. */
  command(limits: Limits, warmLimits: WarmLimits): Command | undefined;
  limits: Limits;
  outputBytes: number;
  signal: AbortSignal;
}

type WarmServer = Server<WarmQuestion, WarmAnswer>;

const largestInputBytes = MiB;
const startPatienceMs = 10_000;
const leastPatienceMs = 100;

/**
 * Runs a program on many inputs without starting its runtime for each. What it says is a guess that
 * speeds up a search, never a verdict.
 */
export class WarmRunner {
  private readonly pool: WorkerPool;
  private readonly patienceMs: number;
  private job: Job | undefined;
  private readonly idle: WarmServer[] = [];
  private runs = 0;
  private doubts = 0;

  constructor({ pool, command, limits, outputBytes, signal }: WarmSetup) {
    this.pool = pool;
    this.patienceMs = Math.min(500, limits.timeLimitMs / 4);
    const server = command(limits, {
      slowMs: limits.timeLimitMs / 4,
      memoryBytes: limits.memoryLimitMiB * MiB,
      outputBytes: Math.min(outputBytes, 4 * MiB),
    });
    const roomy = { ...limits, memoryLimitMiB: limits.memoryLimitMiB + 512 };
    const ceilings = { ...ceilingsFor(roomy, 8 * MiB), cpuMs: neverMs, wallMs: neverMs };
    this.job = server && { ...server, ceilings, signal };
  }

  get isOn(): boolean {
    return this.job !== undefined;
  }

  /** Undefined when a real process must be asked. Call it while holding a worker. */
  async run(input: Buffer, args: string[] = [], timeLimitMs = Infinity): Promise<WarmRun | undefined> {
    if (!this.job || input.length > largestInputBytes) return undefined;
    const server = this.idle.pop() ?? (await this.start(this.job));
    const patienceMs = Math.max(leastPatienceMs, Math.min(this.patienceMs, timeLimitMs));
    const answer = await server?.ask({ input: input.toString("latin1"), args }, patienceMs);
    if (server && answer) this.idle.push(server);
    this.runs++;
    if (answer && "status" in answer) return { ...answer, stdout: Buffer.from(answer.stdout, "latin1") };
    const isMoreTroubleThanHelp = ++this.doubts > 10 + this.runs / 4;
    if (!server || answer?.doubt === "program" || isMoreTroubleThanHelp) this.job = undefined;
    return undefined;
  }

  async close(): Promise<void> {
    this.job = undefined;
    await Promise.all(this.idle.splice(0).map((server) => server.close()));
  }

  private async start(job: Job): Promise<WarmServer | undefined> {
    const server: WarmServer = new Server(this.pool, job);
    return (await server.ask({ input: null, args: [] }, startPatienceMs)) && server;
  }
}
