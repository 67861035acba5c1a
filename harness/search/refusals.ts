import { shown } from "../files/paths.ts";
import { quoteInput } from "../judge/helper.ts";
import { JudgeError } from "../model/error.ts";
import { count } from "../model/units.ts";
import type { Evaluation } from "./evaluation.ts";

export type Refusal = Extract<Evaluation, { kind: "invalid" | "helperFault" | "dropped" }>;

/** A spec whose inputs are refused more often than this is at odds with the validator. */
const refusalsPerRun = 50;
const longestQuotedBytes = 200;

/** Keeps count of the generated inputs that a helper would not have, and knows which of them are a fault. */
export class Refusals {
  total = 0;
  /** Failures on a validator's inputs that the references did not bear out. */
  readonly dropped: Extract<Refusal, { kind: "dropped" }>[] = [];
  private ofSpec = 0;
  private lastOfSpec: Refusal | undefined;
  private unanswered = 0;

  /** Throws unless the input's source is allowed some misses. `runs` is how many inputs have counted. */
  add(refusal: Refusal, runs: number): void {
    const { spec, isFromValidator } = refusal.input.source ?? {};
    this.total++;
    if (refusal.kind === "dropped" && refusal.verdict) {
      this.dropped.push(refusal);
    } else if (isFromValidator) {
      this.unanswered += Number(refusal.kind !== "invalid");
    } else {
      const isExpected = spec && (refusal.kind === "invalid" || !spec.isComplete);
      if (!isExpected || ++this.ofSpec > refusalsPerRun * (runs + 3)) throw faultOf(refusal);
      this.lastOfSpec = refusal;
    }
  }

  /** For a search in which no input has counted. */
  throwIfAnyOfSpec(): void {
    if (this.lastOfSpec) throw faultOf(this.lastOfSpec);
  }

  /** Whether there are some, and no note tells of any. */
  get areAllInvalid(): boolean {
    return this.total > 0 && this.notes.length === 0;
  }

  get droppedNote(): string | undefined {
    const [first] = this.dropped;
    if (!first) return undefined;
    const { input, verdict, reason } = first;
    const where = input.bytes.length > longestQuotedBytes ? "a long input" : quoteInput(input.bytes);
    return `Dropped ${count(this.dropped.length, "failing input")} from the validator, which may allow more than the problem does. On ${where} this solution gets ${verdict}, but ${reason}.`;
  }

  get notes(): string[] {
    return [
      this.ofSpec > 0 && `Passed over ${count(this.ofSpec, "input")} from the spec that a helper refused.`,
      this.unanswered > 0 &&
        `Passed over ${count(this.unanswered, "input")} from the validator for which the reference gave no answer.`,
      this.droppedNote,
    ].filter((note) => typeof note === "string");
  }
}

/** A generator's own input must be one that every other helper can cope with. */
function faultOf(evaluation: Refusal): JudgeError {
  const { bytes, source: { file = "", seed, isGiven, spec } = {} } = evaluation.input;
  const [generator, when] = [`The generator ${shown(file)}`, seed === undefined ? "" : ` with seed ${seed}`];
  if (bytes.length === 0 && !isGiven)
    return new JudgeError(`${generator} printed nothing${when}. Mend the generator.`, file);
  if (evaluation.kind === "helperFault") return evaluation.fault;
  if (isGiven) return new JudgeError(`${shown(file)} is not a valid input. ${evaluation.reason}`, file);
  if (spec) {
    const refusal = `Nearly every input from ${shown(file)} is refused. On ${quoteInput(bytes)}, ${evaluation.reason}`;
    return new JudgeError(`${refusal}\nAdd that constraint to the spec, or mend the validator.`, file);
  }
  const message = `${generator} gave an invalid input${when}. On ${quoteInput(bytes)}, ${evaluation.reason}`;
  return new JudgeError(`${message}\nMend the generator or the validator.`, file);
}
