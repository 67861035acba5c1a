import { extname } from "node:path";
import { isFolder, list, stemOf } from "../../files/paths.ts";
import { readText } from "../../files/text.ts";
import type { Source } from "../../model/problem.ts";
import { isBuiltIn, isSource, languageOf } from "./registry.ts";

/** The program at a path: a source file, or a folder that holds the files of one program. */
export function programAt(path: string): Source | undefined {
  if (!isFolder(path)) return isSource(path) ? { file: path } : undefined;
  const sources = list(path).files.filter(isSource);
  const file =
    sources.find((each) => /^_*main_*$/i.test(stemOf(each))) ??
    sources.find((each) => /\bmain\s*\(|__main__/.test(readText(each))) ??
    sources[0];
  if (file === undefined) return undefined;
  const linksFiles = isBuiltIn(file) && languageOf({ file }).linksFiles;
  const companions = sources.filter((each) => linksFiles && each !== file && extname(each) === extname(file));
  return { file, companions };
}

/** Each program in a folder. */
export function programsIn(folder: string): Source[] {
  const { files, folders } = list(folder);
  return [...files, ...folders].flatMap((path) => programAt(path) ?? []);
}
