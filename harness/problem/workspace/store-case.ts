import { existsSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../files/content.ts";
import { createFile, removeTree } from "../../files/write.ts";
import type { Content } from "../../model/content.ts";
import type { Case } from "../../model/problem.ts";

/** Stores a case under `name`, or under a numbered one if that is taken. Gives the name used. */
export function storeCase(folder: string, name: string, input: Content, answer: Content | undefined): string {
  for (let number = 1; ; number++) {
    const free = number === 1 ? name : `${name}-${number}`;
    const [inputFile, answerFile] = [join(folder, `${free}.in`), join(folder, `${free}.out`)];
    if (existsSync(answerFile) || !createFile(inputFile, input)) continue;
    try {
      if (answer) createFile(answerFile, answer);
      return free;
    } catch (error) {
      removeTree(inputFile);
      throw error;
    }
  }
}

/** Each stored case, by the hash of its input. */
export function byInput(cases: Case[]): Map<string, Case> {
  return new Map(cases.flatMap((each) => ("printedBy" in each.input ? [] : [[hashOf(each.input), each]])));
}

/** Text that is safe as one part of a path on any system. It may be empty. */
export function slug(text: string): string {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 50).join("").replace(/-$/, "");
}
