import { constants } from "node:vm";
import { packageFile } from "../files/package.ts";
import { type Limits, MiB } from "../model/limits.ts";
import { importedModules } from "../program/languages/python.ts";
import { ownScript } from "../program/launcher.ts";
import type { Program } from "../program/program.ts";
import { ceilingsFor, type Job, neverMs } from "../run/job.ts";
import { Server } from "../run/server.ts";
import type { WarmAnswer, WarmQuestion, WarmSettings } from "../run/warm/protocol.ts";
import type { WorkerPool } from "../run/worker-pool.ts";

export interface WarmRun {
  status: number;
  stdout: Buffer;
}

type WarmServer = Server<WarmQuestion, WarmAnswer>;

const largestInputBytes = MiB;
const startPatienceMs = 10_000;

/**
 * Runs a JavaScript or Python program on many inputs without starting its runtime for each. What it
 * says is a guess that speeds up a search, never a verdict.
 */
export class WarmRunner {
  private readonly pool: WorkerPool;
  private readonly patienceMs: number;
  private job: Job | undefined;
  private readonly idle: WarmServer[] = [];
  private runs = 0;
  private doubts = 0;

  constructor(pool: WorkerPool, program: Program, limits: Limits, outputBytes: number, signal: AbortSignal) {
    this.pool = pool;
    this.patienceMs = Math.min(500, Math.max(100, limits.timeLimitMs / 4));
    const command = serverCommand(program, limits, Math.min(outputBytes, 4 * MiB));
    const roomy = { ...limits, memoryLimitMiB: limits.memoryLimitMiB + 512 };
    const ceilings = { ...ceilingsFor(roomy, 8 * MiB), cpuMs: neverMs, wallMs: neverMs };
    this.job = command && { ...command, ceilings, signal };
  }

  get isOn(): boolean {
    return this.job !== undefined;
  }

  /** Undefined when a real process must be asked. Call it from inside a worker. */
  async run(input: Buffer, args: string[] = []): Promise<WarmRun | undefined> {
    if (!this.job || input.length > largestInputBytes) return undefined;
    const server = this.idle.pop() ?? (await this.start(this.job));
    const answer = await server?.ask({ input: input.toString("latin1"), args }, this.patienceMs);
    if (server && answer) this.idle.push(server);
    this.runs++;
    if (answer && "status" in answer)
      return { status: answer.status, stdout: Buffer.from(answer.stdout, "latin1") };
    const isMoreTroubleThanHelp = ++this.doubts > 10 + this.runs / 4;
    if (!server || answer?.doubt === "program" || isMoreTroubleThanHelp) this.turnOff();
    return undefined;
  }

  turnOff(): void {
    this.job = undefined;
  }

  async close(): Promise<void> {
    this.turnOff();
    await Promise.all(this.idle.splice(0).map((server) => server.close()));
  }

  private async start(job: Job): Promise<WarmServer | undefined> {
    const server: WarmServer = new Server(this.pool, job);
    return (await server.ask({ input: null, args: [] }, startPatienceMs)) && server;
  }
}

function serverCommand(
  program: Program,
  limits: Limits,
  outputBytes: number,
): Omit<Job, "ceilings"> | undefined {
  const isPython = program.family === "python";
  const isScript = program.family === "node" && !program.entry.endsWith(".mjs") && constants?.DONT_CONTEXTIFY;
  if (!isPython && !isScript) return undefined;

  const server = isPython ? packageFile("harness/run/warm/fork-server.py") : ownScript("vm-server").argv[1];
  const settings: WarmSettings = {
    entry: program.entry,
    slowMs: limits.timeLimitMs / 4,
    memoryBytes: limits.memoryLimitMiB * MiB,
    outputBytes,
    preload: isPython ? importedModules(program.text) : [],
  };
  // The program's own command, with the server in place of its script, has the same flags and stack.
  const command = program.command(limits, [JSON.stringify(settings)]);
  const argv = command.argv.map((word) => (word === program.entry ? server : word));
  return { ...command, argv, reads: [...command.reads, server] };
}
