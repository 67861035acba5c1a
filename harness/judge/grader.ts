import { sizeOf, slice } from "../files/content.ts";
import { shown } from "../files/paths.ts";
import { escapeBytes } from "../files/text.ts";
import type { Answer } from "../model/answer.ts";
import type { Content } from "../model/content.ts";
import { JudgeError } from "../model/error.ts";
import { defaultOutputLimitBytes, type Limits, MiB, shortPatienceMs } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import { timeOf } from "../model/result.ts";
import type { Verdict } from "../model/verdict.ts";
import type { Program } from "../program/program.ts";
import { ceilingsFor, type Job, type RunResult } from "../run/job.ts";
import type { Ceilings } from "../run/protocol.ts";
import type { Worker } from "../run/worker-pool.ts";
import { type CaseData, check, checkerOn, findingsIn, type SpecialJudge, subjectOf } from "./checker.ts";
import { compare } from "./compare/compare.ts";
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

type TimeCeilings = Partial<Pick<Ceilings, "cpuMs" | "wallMs">>;

/**
 * Gives one solution's verdict on any input of one problem, always from a real process. Neighbours slow a
 * program down, so a TLE must be seen with nothing else running. To pay for that limit only once, a run
 * beside others is stopped early, and its caller decides whether the input is worth `judgeAlone`.
 */
export class Grader {
  readonly context: GradingContext;
  /** Whether a TLE has been seen with the machine otherwise idle. */
  private isSurelySlow = false;
  /** The longest that a run alone has taken within the limit. Runs beside others may then take as long. */
  private slowestAloneMs = 0;

  constructor(context: GradingContext) {
    this.context = context;
  }

  /** Runs beside others, for about `patienceMs` at most. Undefined if that settles nothing. */
  attempt(data: CaseData, patienceMs?: number): Promise<Judgement | undefined> {
    return this.context.session.pool.withWorker(async (worker) => {
      const lowered = this.loweredCeilings(patienceMs);
      const judgement = await this.judgeIn(worker, data, lowered);
      if (judgement.verdict !== "TLE") return judgement;
      const { stopped, cpuTimeMs, wallTimeMs } = judgement.run;
      if ((stopped === "cpu" && lowered.cpuMs) || (stopped === "wall" && lowered.wallMs)) return undefined;
      this.isSurelySlow ||= !worker.wasCrowded();
      const wasAsleep = stopped === "wall" && cpuTimeMs !== null && cpuTimeMs < wallTimeMs / 50;
      // Once a TLE has stood, only near misses are in doubt.
      const stands = !worker.wasCrowded() || wasAsleep || (this.isSurelySlow && stopped !== "");
      return stands ? judgement : undefined;
    });
  }

  /** Runs under the whole limit, once everything else has stopped. */
  judgeAlone(data: CaseData): Promise<Judgement> {
    return this.context.session.pool.alone(async (worker) => {
      const judgement = await this.judgeIn(worker, data, {});
      if (judgement.verdict === "TLE") this.isSurelySlow = true;
      else this.slowestAloneMs = Math.max(this.slowestAloneMs, timeOf(judgement.run));
      return judgement;
    });
  }

  runLimits(answer: Answer): RunLimits {
    const { problem, limits } = this.context;
    const stated =
      problem.outputLimitMiB === undefined ? undefined : Math.floor(problem.outputLimitMiB * MiB);
    const answerBytes = answer.kind === "known" ? sizeOf(answer.content) : 0;
    const outputLimitBytes = stated ?? Math.max(defaultOutputLimitBytes, 2 * answerBytes);
    return { ...limits, outputLimitBytes, countsStderr: problem.countsStderr };
  }

  private loweredCeilings(patienceMs: number | undefined): TimeCeilings {
    const { limits } = this.context;
    const usualMs = Math.max(shortPatienceMs(limits.timeLimitMs), 3 * this.slowestAloneMs);
    const timeLimitMs = patienceMs ?? (this.isSurelySlow ? Infinity : usualMs);
    if (timeLimitMs >= limits.timeLimitMs / 2) return {};
    const { cpuMs, wallMs } = ceilingsFor({ ...limits, timeLimitMs }, 0);
    // A program that only waits disturbs no other, so it is cut short only for a caller in a hurry.
    return patienceMs === undefined ? { cpuMs } : { cpuMs, wallMs };
  }

  private async judgeIn(worker: Worker, data: CaseData, lowered: TimeCeilings): Promise<Judgement> {
    const { problem, solution, checker, interactor } = this.context;
    const limits = this.runLimits(data.answer);
    const ceilings = { ...ceilingsFor(limits, limits.outputLimitBytes), ...lowered };
    const job: Job = { ...solution.command(limits), ceilings, signal: data.signal };

    if (interactor) {
      const { outcome, run, transcript } = await interact(worker, job, limits, interactor, data);
      const final = outcome.verdict === "AC" ? await this.checkFindings(worker, data, interactor) : outcome;
      const unanswered: CaseData = { ...data, answer: { kind: "notNeeded" } };
      return this.conclude(unanswered, run, Buffer.alloc(0), { ...final, transcript });
    }
    const { stdout, ...run } = await worker.solution().run(job, data.input);
    requireCommandFound(solution, run);
    const outcome =
      rejectionOf(run, limits) ?? (await checkOutput(problem, checkerOn(worker, checker), data, stdout));
    if (!outcome) return { verdict: null, run, output: escapeBytes(slice(stdout, 0, 2000)) };
    return this.conclude(data, run, stdout, outcome);
  }

  /** A testlib interactor may only record the replies in a file, and leave the verdict to a checker. */
  private async checkFindings(
    worker: Worker,
    data: CaseData,
    interactor: SpecialJudge,
  ): Promise<OutputCheck> {
    const { checker } = this.context;
    const findings = findingsIn(worker.helper());
    if (checker) return check(checker, worker.helper(), data, findings);
    const isAnswer =
      data.answer.kind === "known" && !compare(data.answer.content, findings, { mode: "tokens" });
    if (isAnswer || findings.toString().trim() === "") return { verdict: "AC" };
    const { file } = interactor.program;
    throw new JudgeError(
      `The interactor ${shown(file)} wrote to its output file on ${subjectOf(data)}, and so leaves the verdict to a checker. ` +
        "Give one with --checker, or in problem.json.",
      file,
    );
  }

  private conclude(data: CaseData, run: RunResult, output: Content, outcome: OutputCheck): Judgement {
    const { verdict } = outcome;
    if (verdict === "AC") return { verdict, run };
    const stderr = this.context.solution.rename(escapeBytes(run.stderr));
    const kept = keep(data.input, data.answer, output);
    return { verdict, run, failure: { ...outcome, ...kept, origin: data.name, stderr, run } };
  }
}

/** A command that the shell cannot find is a missing toolchain, not a runtime error. */
export function requireCommandFound(solution: Program, { exitCode, stderr }: RunResult): void {
  if (solution.family !== "command" || (exitCode !== 126 && exitCode !== 127)) return;
  const complaint = stderr.toString().match(/^\/bin\/sh: (?:(?:line )?\d+: )?(.*)/)?.[1];
  if (complaint)
    throw new JudgeError(`--command cannot be run (${complaint}). Install it, or give its path.`);
}
