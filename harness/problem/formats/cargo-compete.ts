/** cargo-compete keeps the cases of src/bin/a.rs in testcases/a.yml. */
import { basename, dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { cleanBytes } from "../../files/clean.ts";
import { checked, readYaml } from "../../files/data.ts";
import { filesBelow, isFile, isFolder, stemOf } from "../../files/paths.ts";
import { sum } from "../../model/collections.ts";
import { newProblem, type Problem } from "../../model/problem.ts";
import { casesAmong } from "./case-files.ts";

const error = v.nullish(v.number());
const text = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const suiteSchema = v.object({
  type: v.picklist(["Batch", "Interactive", "Unsubmittable"]),
  timelimit: v.nullish(v.string()),
  match: v.nullish(
    v.union([
      v.picklist(["Lines", "Exact", "SplitWhitespace"]),
      v.object({ Float: v.nullish(v.object({ relative_error: error, absolute_error: error })) }),
    ]),
  ),
  cases: v.nullish(v.array(v.object({ name: v.nullish(text), in: text, out: v.nullish(text) })), []),
  extend: v.nullish(v.array(v.object({ path: v.nullish(v.string()) })), []),
});

export function cargoCompeteFilesFor(source: string): string[] {
  const bin = dirname(source);
  const isBinary = source.endsWith(".rs") && basename(bin) === "bin";
  return isBinary ? [join(bin, "..", "..", "testcases", `${stemOf(source)}.yml`)].filter(isFile) : [];
}

export function readCargoCompete(file: string): Problem {
  const { type, timelimit, match, cases, extend } = checked(suiteSchema, readYaml(file), file);
  const [casesFolder, folder] = [dirname(file), dirname(dirname(file))];
  const float = typeof match === "object" ? match?.Float : undefined;
  const inFiles = extend
    .flatMap(({ path }) => (path ? [resolve(casesFolder, path)] : []))
    .filter(isFolder)
    .flatMap((each) => casesAmong(filesBelow(each), each).map((found) => ({ ...found, sample: false })));
  return newProblem({
    id: `${basename(folder)}-${stemOf(file)}`,
    folder,
    casesFolder,
    layout: "folder",
    timeLimitMs: millisecondsIn(timelimit ?? "") || undefined,
    compare: match === "Exact" ? "exact" : match === "SplitWhitespace" ? "tokens" : undefined,
    tolerance: float ? Math.max(float.relative_error ?? 0, float.absolute_error ?? 0) : undefined,
    lacks: type === "Interactive" ? "interactor" : match instanceof Object && !float ? "checker" : undefined,
    cases: [
      ...cases.map((each, index) => ({
        name: `sample/${each.name ?? index + 1}`,
        sample: true,
        input: cleanBytes(each.in),
        answer: each.out == null ? undefined : cleanBytes(each.out),
      })),
      ...inFiles,
    ],
  });
}

/** As in "2s 500ms". */
function millisecondsIn(duration: string): number {
  const units: Record<string, number> = { ms: 1, s: 1000, m: 60_000 };
  return sum(
    [...duration.matchAll(/(\d+) ?(ms|s|m)/g)].map(([, amount, unit]) => Number(amount) * units[unit]),
  );
}
