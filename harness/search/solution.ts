import type { CaseData } from "../judge/checker.ts";
import type { Grader, Judgement } from "../judge/grader.ts";
import { checkOutput } from "../judge/output-verdict.ts";
import type { Answer } from "../model/answer.ts";
import { generatedOrigin, unmeasured } from "../model/result.ts";
import { AuditedRunner, type RunOptions, type RunRequest, type Trust } from "../run/audited-runner.ts";
import { WarmRunner } from "../run/warm/runner.ts";
import type { Solution, SolutionRun } from "./roles.ts";

interface Request extends RunRequest {
  answer: Answer;
  isAlone?: boolean;
}

/** The solution in a search: warm where that is safe, and else through its grader. */
export class SolutionRunner implements Solution {
  private readonly grader: Grader;
  private readonly warm: WarmRunner;
  private readonly audited: AuditedRunner<Request, SolutionRun | undefined>;

  constructor(grader: Grader, trust: Trust, isolate: boolean) {
    const { session, solution, limits, interactor } = grader.context;
    this.grader = grader;
    this.warm = new WarmRunner({
      pool: session.pool,
      command: isolate || interactor ? () => undefined : solution.warmCommand,
      limits,
      outputBytes: grader.runLimits({ kind: "none" }).outputLimitBytes,
      signal: session.signal,
    });
    this.audited = new AuditedRunner<Request, SolutionRun | undefined>(
      {
        fast: (request) => this.runWarm(request),
        exact: (request) => this.runForReal(request),
        agree: (guess, real) => !real || (guess?.verdict ?? "AC") === (real.verdict ?? "AC"),
      },
      trust,
    );
  }

  get isQuick(): boolean {
    const { solution, checker } = this.grader.context;
    const startsQuickly = solution.isNative || (this.warm.isOn && this.audited.isTrusted);
    return startsQuickly && (checker?.program.isNative ?? true);
  }

  attempt(input: Buffer, answer: Answer, options: RunOptions): Promise<SolutionRun | undefined> {
    return this.audited.run({ input, answer, ...options });
  }

  async judgeAlone(input: Buffer, answer: Answer, signal: AbortSignal): Promise<SolutionRun> {
    return (await this.audited.run({
      input,
      answer,
      signal,
      exactness: "exact",
      isAlone: true,
    })) as SolutionRun;
  }

  close(): Promise<void> {
    return this.warm.close();
  }

  private async runWarm(request: Request): Promise<SolutionRun | undefined> {
    if (!this.warm.isOn) return undefined;
    const { context } = this.grader;
    return context.session.pool.withWorker(async (worker) => {
      const run = await this.warm.run(request.input, [], request.timeLimitMs);
      if (!run) return undefined;
      const outcome = run.status === 0 && (await checkOutput(context, worker, caseOf(request), run.stdout));
      const verdict = outcome === false ? "RE" : (outcome?.verdict ?? null);
      return { verdict, usage: { ...unmeasured, cpuTimeMs: run.cpuTimeMs }, isWarm: true };
    });
  }

  private async runForReal(request: Request): Promise<SolutionRun | undefined> {
    const judgement: Judgement | undefined = await (request.isAlone
      ? this.grader.judgeAlone(caseOf(request))
      : this.grader.attempt(caseOf(request), request.timeLimitMs));
    if (!judgement) return undefined;
    const { verdict, run, failure } = judgement;
    return { verdict, usage: run, isWarm: false, failure };
  }
}

function caseOf({ input, answer, signal }: Request): CaseData {
  return { name: generatedOrigin, input, answer, flags: [], signal };
}
