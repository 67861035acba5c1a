import { readAll, sizeOf } from "../files/content.ts";
import { shown } from "../files/paths.ts";
import { bySize, type Failure } from "../judge/failure.ts";
import type { Grader } from "../judge/grader.ts";
import type { PropertyResult } from "../model/result.ts";
import { formatSize } from "../model/units.ts";
import { exceedsLimit } from "../model/verdict.ts";
import type { Aids, Answers } from "../search/aids.ts";
import { Hunt, type Plan } from "../search/hunt.ts";
import { type Budget, largestShrinkableBytes, Minimiser } from "../search/minimise.ts";
import { type Suspect, Trial } from "../search/trial.ts";

export interface InquiryPlan extends Omit<Plan, "wanted" | "wantsSeveral"> {
  /** Undefined leaves a failure as it was found. */
  budget: Budget | undefined;
}

/** What follows the stored cases: a search of generated inputs, then the shrinking of whatever failed. */
export class Inquiry {
  readonly notes: string[] = [];
  isValidated = false;
  private readonly trial: Trial;
  private readonly plan: InquiryPlan;
  private hunt: Hunt | undefined;
  private minimiser: Minimiser | undefined;
  private start: Suspect | undefined;

  constructor(grader: Grader, aids: Aids, answers: Answers | undefined, plan: InquiryPlan, isolate: boolean) {
    this.trial = new Trial(grader, aids, answers, isolate);
    this.plan = plan;
  }

  get summary(): PropertyResult | undefined {
    return this.hunt?.summary;
  }

  /** The smallest failure that real processes have shown. */
  get best(): Suspect | undefined {
    return this.minimiser?.best ?? this.start ?? this.hunt?.confirmed;
  }

  /** The smallest that is known to be a fair input: validated, or made by a generator. */
  get bestFair(): Suspect | undefined {
    return this.isValidated ? this.best : (this.minimiser?.bestGenerated ?? this.best);
  }

  get shrunkFromBytes(): number | undefined {
    return this.best === this.start ? undefined : this.start?.input.length;
  }

  async run(stored: Failure[]): Promise<void> {
    const { aids, answers, grader } = this.trial;
    const storedVerdict = stored.at(0)?.verdict;
    const wanted = storedVerdict && !exceedsLimit(storedVerdict) ? storedVerdict : undefined;
    this.isValidated = await aids.hasValidator();
    if (this.plan.runs > 0 && aids.canGenerate) {
      if (!answers && !grader.context.interactor) {
        this.notes.push(
          "Generated cases check only crashes and limits: there is no `answer` in properties.ts, and no reference other than this solution.",
        );
      }
      // A failure is already known, so the search is only for a smaller one.
      const runs = wanted ? Math.min(this.plan.runs, this.plan.budget?.lookout ?? Infinity) : this.plan.runs;
      this.hunt = new Hunt(this.trial, {
        ...this.plan,
        runs,
        wanted,
        wantsSeveral: this.plan.budget !== undefined,
      });
      await this.hunt.run();
      this.notes.push(...this.hunt.notes);
    }

    const found = this.hunt?.suspects ?? [];
    const all = [
      ...(await this.suspectsAmong(stored.filter(({ verdict }) => verdict === storedVerdict))),
      ...found,
    ];
    const cheap = all.filter(({ verdict }) => !exceedsLimit(verdict));
    const suspects = (cheap.length > 0 ? cheap : all).sort((a, b) => a.input.length - b.input.length);
    const [smallest] = suspects;
    this.start =
      smallest &&
      ((smallest.failure ? smallest : await this.trial.confirm(smallest)) ?? this.hunt?.confirmed);
    this.isValidated &&= this.start !== undefined;
    await this.shrink(suspects.slice(1, 4));
  }

  close(): Promise<void> {
    return this.trial.close();
  }

  private async shrink(others: Suspect[]): Promise<void> {
    const { answers, grader } = this.trial;
    const { start, plan } = this;
    if (!start || !plan.budget) return;
    // With neither answers nor a validator, nothing says that a smaller input is a fair one.
    const needsNoAnswer = start.verdict === "RE" || grader.context.interactor !== undefined;
    if (!answers && !start.from && !(this.isValidated && needsNoAnswer)) return;
    if (start.input.length > largestShrinkableBytes) {
      this.notes.push(`The input is not shrunk: it is larger than ${formatSize(largestShrinkableBytes)}.`);
      return;
    }
    const storedInputs = grader.context.problem.cases
      .slice(0, 50)
      .flatMap(({ input }) => ("printedBy" in input || sizeOf(input) > 100_000 ? [] : [readAll(input)]));
    this.minimiser = new Minimiser(this.trial, start, plan.budget);
    await this.minimiser.run([start, ...others], [...(this.hunt?.examples ?? []), ...storedInputs]);
    if (this.minimiser.ranOut)
      this.notes.push("Shrinking stopped when its budget ran out; a smaller input may exist.");
    if (!this.isValidated && this.best !== start) {
      this.notes.push(
        "The shrunk input is not validated: check it against the constraints, or give --validator.",
      );
    }
  }

  /** The stored failures that are fit to shrink from. */
  private async suspectsAmong(failures: Failure[]): Promise<Suspect[]> {
    const { aids, grader } = this.trial;
    const suspects: Suspect[] = [];
    for (const failure of bySize(failures)) {
      const { verdict, origin, expected } = failure;
      const stored = grader.context.problem.cases.find(({ name }) => name === origin);
      if (failure.inputBytes > largestShrinkableBytes || stored?.validatorFlags?.length) continue;
      const input = readAll(failure.input);
      const objection = await aids.whyInvalid(input, { args: stored?.inputValidatorFlags });
      if (objection) this.notes.push(`${origin} is not a valid input. ${objection}`);
      else suspects.push({ input, answer: failure.isOutputCut ? undefined : expected, verdict, failure });
    }
    if (suspects.length > 0) await this.questionStoredAnswer(suspects[0]);
    return suspects;
  }

  private async questionStoredAnswer({ input, failure }: Suspect): Promise<void> {
    const { answers } = this.trial;
    if (!answers || !failure?.difference) return;
    const second = await answers.generated(input, { timeLimitMs: 1000 }).catch(() => undefined);
    if (!second?.equals(failure.actual)) return;
    this.notes.push(
      `${shown(answers.file)} agrees with this solution on ${failure.origin}: its stored answer may be wrong.`,
    );
  }
}
