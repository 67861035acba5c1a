import { sizeOf, slice } from "../files/content.ts";
import { escapeBytes } from "../files/text.ts";
import type { Content } from "../model/content.ts";
import { JudgeError } from "../model/error.ts";
import { defaultOutputLimitBytes, type Limits, MiB } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import type { Verdict } from "../model/verdict.ts";
import type { Program } from "../program/program.ts";
import { ceilingsFor, type Facts, type Job } from "../run/job.ts";
import type { Lane } from "../run/machine.ts";
import { type Brief, check, findingsIn, type SpecialJudge } from "./checker.ts";
import { type Failure, keep } from "./evidence.ts";
import { interact } from "./interaction.ts";
import { type OutputRuling, ruleOn } from "./output-verdict.ts";
import { type RunLimits, rejectionOf } from "./run-verdict.ts";
import type { Session } from "./session.ts";

export interface Contest {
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
  facts: Facts;
  /** The start of the output, when the verdict is null. */
  output?: string;
  failure?: Failure;
}

/** Gives one solution's verdict on any input of one problem, always from a real process. */
export class Referee {
  readonly contest: Contest;
  /** Whether a TLE has been seen with the machine otherwise idle. */
  private isSurelySlow = false;

  constructor(contest: Contest) {
    this.contest = contest;
  }

  /**
   * Neighbours slow a program down, so a TLE in company is run again alone. Once one has stood, only
   * near misses are: an endless loop would otherwise cost double.
   */
  async judge(brief: Brief): Promise<Judgement> {
    const { machine } = this.contest.session;
    const [first, wasCrowded] = await machine.inLane(
      async (lane) => [await this.judgeNoting(lane, brief), lane.wasCrowded()] as const,
    );
    if (first.verdict !== "TLE") return first;
    const { stopped, cpuTimeMs, wallTimeMs } = first.facts;
    const wasAsleep = stopped === "wall" && cpuTimeMs !== null && cpuTimeMs < wallTimeMs / 50;
    if (!wasCrowded || wasAsleep) return first;

    const stands = (): boolean => this.isSurelySlow && stopped !== "";
    return stands()
      ? first
      : machine.alone(async (lane) => (stands() ? first : this.judgeNoting(lane, brief)));
  }

  /** For searches that have no use for a TLE: gives up early, and so its TLE is no verdict. */
  glance(brief: Brief, timeLimitMs: number): Promise<Judgement> {
    return this.contest.session.machine.inLane((lane) => this.judgeIn(lane, brief, timeLimitMs));
  }

  runLimits(answer: Content | undefined): RunLimits {
    const { problem, limits } = this.contest;
    const stated =
      problem.outputLimitMiB === undefined ? undefined : Math.floor(problem.outputLimitMiB * MiB);
    return {
      ...limits,
      outputLimitBytes: stated ?? Math.max(defaultOutputLimitBytes, 2 * (answer ? sizeOf(answer) : 0)),
    };
  }

  private async judgeNoting(lane: Lane, brief: Brief): Promise<Judgement> {
    const judgement = await this.judgeIn(lane, brief);
    this.isSurelySlow ||= judgement.verdict === "TLE" && !lane.wasCrowded();
    return judgement;
  }

  private async judgeIn(lane: Lane, brief: Brief, patienceMs = Infinity): Promise<Judgement> {
    const { solution, interactor, checker } = this.contest;
    const limits = this.runLimits(brief.answer);
    limits.timeLimitMs = Math.min(limits.timeLimitMs, patienceMs);
    const ceilings = ceilingsFor(limits, limits.outputLimitBytes);
    const job: Job = { ...solution.command(limits), ceilings, signal: brief.signal };

    if (interactor) {
      const { ruling, facts, transcript } = await interact(lane, job, limits, interactor, brief);
      // A testlib interactor may leave its findings in a file, for a checker to rule on.
      const findings = ruling.verdict === "AC" && checker && findingsIn(lane.helper());
      const final = findings ? await check(checker, lane.helper(), brief, findings) : ruling;
      return this.conclude({ ...brief, answer: undefined }, facts, Buffer.alloc(0), { ...final, transcript });
    }
    const { stdout, ...facts } = await lane.solution().run(job, brief.input);
    requireCommandFound(solution, facts);
    const ruling = rejectionOf(facts, limits) ?? (await ruleOn(this.contest, lane, brief, stdout));
    if (!ruling) return { verdict: null, facts, output: escapeBytes(slice(stdout, 0, 2000)) };
    return this.conclude(brief, facts, stdout, ruling);
  }

  private conclude(brief: Brief, facts: Facts, output: Content, ruling: OutputRuling): Judgement {
    const { verdict } = ruling;
    if (verdict === "AC") return { verdict, facts };
    const stderr = this.contest.solution.rename(escapeBytes(facts.stderr));
    const failure = {
      ...ruling,
      ...keep(brief.input, brief.answer, output),
      origin: brief.name,
      stderr,
      facts,
    };
    return { verdict, facts, failure };
  }
}

/** A command that the shell cannot find is a missing toolchain, not a runtime error. */
export function requireCommandFound(solution: Program, { exitCode, stderr }: Facts): void {
  if (solution.family !== "command" || (exitCode !== 126 && exitCode !== 127)) return;
  const complaint = stderr.toString().match(/^\/bin\/sh: (?:(?:line )?\d+: )?(.*)/)?.[1];
  if (complaint)
    throw new JudgeError(`--command cannot be run (${complaint}). Install it, or give its path.`);
}
