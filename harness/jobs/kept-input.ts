/** Counterexamples in the cache, outside the user's folders. */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { hashOf, writeNew } from "../files/content.ts";
import { isFile } from "../files/paths.ts";
import { replaceFile } from "../files/write.ts";
import type { Content } from "../model/content.ts";
import { errorCode } from "../model/error.ts";
import { cached, cacheFolder } from "../program/cache.ts";

export interface LastCounterexample {
  problem: string;
  /** Absolute, as `file` is. */
  solution: string;
  file: string;
}

export async function keptFile(input: Content): Promise<string> {
  const name = "input.txt";
  const write = async (draft: string): Promise<void> => writeNew(join(draft, name), input);
  return join(await cached(`input-${hashOf(input)}`, write), name);
}

/** Notes it both as its solution's last, and as the last of all. */
export function rememberLast(last: LastCounterexample): void {
  try {
    for (const owner of [last.solution, ""]) replaceFile(noteOf(owner), JSON.stringify(last));
  } catch (error) {
    // A cache that cannot be written to must not cost a verdict.
    if (errorCode(error) === undefined) throw error;
  }
}

/** The solution's own if it has had one, so that a reference can be run on another's. */
export function lastCounterexample(solution: string): LastCounterexample | undefined {
  return [resolve(solution), ""]
    .map(noteOf)
    .filter(isFile)
    .map((note): LastCounterexample => JSON.parse(readFileSync(note, "utf8")))
    .find(({ file }) => isFile(file));
}

function noteOf(owner: string): string {
  return join(cacheFolder(), `last-${hashOf(owner)}`, "last.json");
}
