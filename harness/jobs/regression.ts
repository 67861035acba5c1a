import { join } from "node:path";
import { cleanBytes } from "../files/clean.ts";
import { hashOf, sizeOf } from "../files/content.ts";
import { shown } from "../files/paths.ts";
import type { Case, Problem } from "../model/problem.ts";
import type { Result } from "../model/result.ts";
import { isRejection } from "../model/verdict.ts";
import { byInput, storeCase } from "../problem/workspace/store-case.ts";
import { generated } from "../search/trial.ts";
import type { Inquiry } from "./inquiry.ts";

/** Stores the counterexample, unless a regression case that is no longer already fails. */
export function saveRegression(problem: Problem, inquiry: Inquiry, result: Result): void {
  const { bestFair: suspect, isValidated } = inquiry;
  if (!problem.workspace || !problem.casesFolder || !suspect || !result.counterexample) return;
  const regressions = problem.cases.filter(({ name }) => name.startsWith("regression/"));
  const failing = result.cases.find(
    ({ name, verdict }) => name.startsWith("regression/") && isRejection(verdict),
  );
  const input = cleanBytes(suspect.input);
  const same = byInput(regressions).get(hashOf(input));
  const isNoGain = failing && (!isValidated || input.length >= sizeOfCase(regressions, failing.name));
  if (same || isNoGain) {
    result.notes.push(`Not saved: ${same?.name ?? failing?.name} already shows this solution's fault.`);
  } else if (!suspect.answer && !problem.interactor) {
    result.notes.push("Not saved: there is no answer to store with the input.");
  } else if (isValidated || suspect.failure?.origin === generated) {
    const name = storeCase(
      problem.casesFolder,
      `regression/${hashOf(input).slice(0, 8)}`,
      input,
      suspect.answer,
    );
    result.counterexample.savedAs = shown(join(problem.casesFolder, `${name}.in`));
    if (suspect !== inquiry.best)
      result.notes.push("The saved case is the generator's own input, not the shrunk one.");
  }
}

function sizeOfCase(cases: Case[], wanted: string): number {
  const input = cases.find(({ name }) => name === wanted)?.input;
  return input && !("printedBy" in input) ? sizeOf(input) : Infinity;
}
