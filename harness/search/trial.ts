import type { CaseData } from "../judge/checker.ts";
import type { Failure } from "../judge/failure.ts";
import type { Grader } from "../judge/grader.ts";
import { checkOutput } from "../judge/output-verdict.ts";
import { exceedsLimit, type Verdict } from "../model/verdict.ts";
import type { Aids, Answers } from "./aids.ts";
import type { Provenance } from "./properties-protocol.ts";
import { WarmRunner } from "./warm-runner.ts";

/** An input to try. */
export interface Specimen {
  input: Buffer;
  answer: Buffer | undefined;
  from?: Provenance;
}

/** A specimen that seems to fail. It is a fact only once it has a `failure`. */
export interface Suspect extends Specimen {
  verdict: Verdict;
  failure?: Failure;
}

/** Tries one solution on generated inputs: warm where that is safe, and else in a real process. */
export class Trial {
  readonly grader: Grader;
  readonly aids: Aids;
  readonly answers: Answers | undefined;
  /** Set when a real process has contradicted a warm run, which casts doubt on every one before. */
  wasMisled = false;
  private readonly warm: WarmRunner;

  constructor(grader: Grader, aids: Aids, answers: Answers | undefined, isolate: boolean) {
    this.grader = grader;
    this.aids = aids;
    this.answers = answers;
    const { session, solution, limits, interactor } = grader.context;
    const { outputLimitBytes } = grader.runLimits(undefined);
    this.warm = new WarmRunner(session.pool, solution, limits, outputLimitBytes, session.signal);
    if (isolate || interactor) this.warm.turnOff();
  }

  /** Whether a run takes about a millisecond, and not tens of them. */
  get isQuick(): boolean {
    return this.warm.isOn || ["c", "rust"].includes(this.grader.context.solution.family);
  }

  async search(specimen: Specimen, checksWarmPass: boolean): Promise<Suspect | undefined> {
    const guess = await this.guess(specimen);
    if (guess === "WA" || guess === "PE") return { ...specimen, verdict: guess };
    if (guess === "AC" && !checksWarmPass) return undefined;
    const suspect = await this.forReal(specimen);
    if (guess !== undefined && guess !== (suspect?.verdict ?? "AC")) this.distrustWarm();
    return suspect;
  }

  /** For shrinking towards `wanted`, when waiting out a whole time limit would be a waste. */
  async probe(specimen: Specimen, wanted: Verdict, patienceMs: number): Promise<Suspect | undefined> {
    if (wanted === "TLE") return this.forReal(specimen);
    const guess = exceedsLimit(wanted) ? undefined : await this.guess(specimen);
    if (guess !== undefined) return guess === "AC" ? undefined : { ...specimen, verdict: guess };
    const { failure } = await this.grader.glance(this.caseOf(specimen), patienceMs);
    return failure && { ...specimen, verdict: failure.verdict, failure };
  }

  async forReal(specimen: Specimen): Promise<Suspect | undefined> {
    const { failure } = await this.grader.judge(this.caseOf(specimen));
    return failure && { ...specimen, verdict: failure.verdict, failure };
  }

  /** The suspect as real processes see it, solution and reference both. Undefined if it passes there. */
  async confirm(suspect: Suspect): Promise<Suspect | undefined> {
    const answer = suspect.answer && (await this.answers?.generated(suspect.input));
    const isSameAnswer =
      answer === undefined || (suspect.answer !== undefined && answer.equals(suspect.answer));
    if (!isSameAnswer) await this.aids.distrustGuesses();
    if (suspect.failure && isSameAnswer) return suspect;
    const real = await this.forReal({ ...suspect, answer });
    if (real?.verdict !== suspect.verdict) this.distrustWarm();
    return real;
  }

  close(): Promise<void> {
    return this.warm.close();
  }

  private distrustWarm(): void {
    this.wasMisled ||= this.warm.isOn;
    this.warm.turnOff();
  }

  private guess(specimen: Specimen): Promise<Verdict | undefined> | undefined {
    if (!this.warm.isOn) return undefined;
    return this.grader.context.session.pool.withWorker(async (worker) => {
      const run = await this.warm.run(specimen.input);
      if (!run) return undefined;
      if (run.status !== 0) return "RE";
      return (
        (await checkOutput(this.grader.context, worker, this.caseOf(specimen), run.stdout))?.verdict ?? "AC"
      );
    });
  }

  private caseOf({ input, answer }: Specimen): CaseData {
    return { name: generated, input, answer, flags: [], signal: this.grader.context.session.signal };
  }
}

/** The origin of every input that is not a stored case. */
export const generated = "generated";
