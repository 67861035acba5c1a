import { sizeOf, slice } from "../files/content.ts";
import { escapeBytes } from "../files/text.ts";
import type { Content } from "../model/content.ts";
import { JudgeError } from "../model/error.ts";
import { defaultOutputLimitBytes, type Limits, MiB } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import type { Verdict } from "../model/verdict.ts";
import type { Program } from "../program/program.ts";
import { ceilingsFor, type Job, type RunResult } from "../run/job.ts";
import type { Worker } from "../run/worker-pool.ts";
import { type CaseData, check, findingsIn, type SpecialJudge } from "./checker.ts";
import { type Failure, keep } from "./failure.ts";
import { interact } from "./interaction.ts";
import { checkOutput, type OutputCheck } from "./output-verdict.ts";
import { type RunLimits, rejectionOf } from "./run-verdict.ts";
import type { Session } from "./session.ts";

export interface GradingContext {
  session: Session;
  problem: Problem;
  solution: Program;
  limits: Limits;
  checker?: SpecialJudge;
  interactor?: SpecialJudge;
}

export interface Judgement {
  /** Null if the run was clean and there was nothing to compare its output with. */
  verdict: Verdict | null;
  run: RunResult;
  /** The start of the output, when the verdict is null. */
  output?: string;
  failure?: Failure;
}

/** Gives one solution's verdict on any input of one problem, always from a real process. */
export class Grader {
  readonly context: GradingContext;
  /** Whether a TLE has been seen with the machine otherwise idle. */
  private isSurelySlow = false;

  constructor(context: GradingContext) {
    this.context = context;
  }

  /**
   * Neighbours slow a program down, so a TLE in company is run again alone. Once one has stood, only
   * near misses are: an endless loop would otherwise cost double.
   */
  async judge(data: CaseData): Promise<Judgement> {
    const { pool } = this.context.session;
    const [first, wasCrowded] = await pool.withWorker(
      async (worker) => [await this.judgeNoting(worker, data), worker.wasCrowded()] as const,
    );
    if (first.verdict !== "TLE") return first;
    const { stopped, cpuTimeMs, wallTimeMs } = first.run;
    const wasAsleep = stopped === "wall" && cpuTimeMs !== null && cpuTimeMs < wallTimeMs / 50;
    if (!wasCrowded || wasAsleep) return first;

    const stands = (): boolean => this.isSurelySlow && stopped !== "";
    return stands()
      ? first
      : pool.alone(async (worker) => (stands() ? first : this.judgeNoting(worker, data)));
  }

  /** For searches that have no use for a TLE: gives up early, and so its TLE is no verdict. */
  glance(data: CaseData, timeLimitMs: number): Promise<Judgement> {
    return this.context.session.pool.withWorker((worker) => this.judgeIn(worker, data, timeLimitMs));
  }

  runLimits(answer: Content | undefined): RunLimits {
    const { problem, limits } = this.context;
    const stated =
      problem.outputLimitMiB === undefined ? undefined : Math.floor(problem.outputLimitMiB * MiB);
    return {
      ...limits,
      outputLimitBytes: stated ?? Math.max(defaultOutputLimitBytes, 2 * (answer ? sizeOf(answer) : 0)),
    };
  }

  private async judgeNoting(worker: Worker, data: CaseData): Promise<Judgement> {
    const judgement = await this.judgeIn(worker, data);
    this.isSurelySlow ||= judgement.verdict === "TLE" && !worker.wasCrowded();
    return judgement;
  }

  private async judgeIn(worker: Worker, data: CaseData, patienceMs = Infinity): Promise<Judgement> {
    const { solution, interactor, checker } = this.context;
    const limits = this.runLimits(data.answer);
    limits.timeLimitMs = Math.min(limits.timeLimitMs, patienceMs);
    const ceilings = ceilingsFor(limits, limits.outputLimitBytes);
    const job: Job = { ...solution.command(limits), ceilings, signal: data.signal };

    if (interactor) {
      const { outcome, run, transcript } = await interact(worker, job, limits, interactor, data);
      // A testlib interactor may leave its findings in a file, for a checker to rule on.
      const findings = outcome.verdict === "AC" && checker && findingsIn(worker.helper());
      const final = findings ? await check(checker, worker.helper(), data, findings) : outcome;
      return this.conclude({ ...data, answer: undefined }, run, Buffer.alloc(0), { ...final, transcript });
    }
    const { stdout, ...run } = await worker.solution().run(job, data.input);
    requireCommandFound(solution, run);
    const outcome = rejectionOf(run, limits) ?? (await checkOutput(this.context, worker, data, stdout));
    if (!outcome) return { verdict: null, run, output: escapeBytes(slice(stdout, 0, 2000)) };
    return this.conclude(data, run, stdout, outcome);
  }

  private conclude(data: CaseData, run: RunResult, output: Content, outcome: OutputCheck): Judgement {
    const { verdict } = outcome;
    if (verdict === "AC") return { verdict, run };
    const stderr = this.context.solution.rename(escapeBytes(run.stderr));
    const failure = {
      ...outcome,
      ...keep(data.input, data.answer, output),
      origin: data.name,
      stderr,
      run,
    };
    return { verdict, run, failure };
  }
}

/** A command that the shell cannot find is a missing toolchain, not a runtime error. */
export function requireCommandFound(solution: Program, { exitCode, stderr }: RunResult): void {
  if (solution.family !== "command" || (exitCode !== 126 && exitCode !== 127)) return;
  const complaint = stderr.toString().match(/^\/bin\/sh: (?:(?:line )?\d+: )?(.*)/)?.[1];
  if (complaint)
    throw new JudgeError(`--command cannot be run (${complaint}). Install it, or give its path.`);
}
