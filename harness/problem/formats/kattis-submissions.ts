import { createRequire } from "node:module";
import { basename, join, relative } from "node:path";
import * as v from "valibot";
import { checked, readYaml } from "../../files/data.ts";
import { isFile, list } from "../../files/paths.ts";
import { onKattis } from "../../model/labels.ts";
import type { Labelled } from "../../model/problem.ts";
import type { Verdict } from "../../model/verdict.ts";
import { programsIn } from "../../program/languages/folder.ts";

const verdicts = v.optional(v.array(v.picklist(["AC", "WA", "TLE", "RTE"])));
const rulesSchema = v.record(
  v.string(),
  v.nullable(
    v.looseObject({ permitted: verdicts, required: verdicts, language: v.optional(v.string()) }),
    {},
  ),
);

type Rule = v.InferOutput<typeof rulesSchema>[string];
type KattisVerdict = NonNullable<Rule["permitted"]>[number];

const anything: KattisVerdict[] = ["WA", "TLE", "RTE"];
const understoodKeys = [
  "permitted",
  "required",
  "language",
  "authors",
  "model_solution",
  "use_for_time_limit",
];

const defaults: Record<string, Rule> = {
  accepted: { permitted: [] },
  wrong_answer: { permitted: ["WA"], required: ["WA"] },
  time_limit_exceeded: { permitted: ["TLE"], required: ["TLE"] },
  run_time_error: { permitted: ["RTE"], required: ["RTE"] },
  rejected: { required: anything },
  brute_force: { permitted: ["TLE", "RTE"], required: ["TLE", "RTE"] },
};

const legacyDefaults: Record<string, Rule> = {
  ...defaults,
  time_limit_exceeded: { permitted: ["TLE", "WA"], required: ["TLE"] },
  run_time_error: { required: ["RTE"] },
};

/** A package's submissions, with what their folder and submissions.yaml ask of each. */
export function readSubmissions(folder: string, isLegacy: boolean): Labelled[] {
  const file = join(folder, "submissions.yaml");
  const stated = isFile(file) ? checked(rulesSchema, readYaml(file), file) : {};
  const known = isLegacy ? legacyDefaults : defaults;
  return list(folder).folders.flatMap((labelFolder) => {
    const label = basename(labelFolder);
    return programsIn(labelFolder).map((source): Labelled => {
      const matching = Object.keys(stated).filter(
        (glob) => glob !== label && matches(glob, relative(folder, source.file)),
      );
      const rules: Rule[] = [{ ...known[label], ...stated[label] }, ...matching.map((glob) => stated[glob])];
      const allowed = anything.filter((verdict) =>
        rules.every(({ permitted }) => permitted?.includes(verdict) ?? true),
      );
      const required =
        rules.findLast((rule) => rule.required && !rule.required.includes("AC"))?.required ?? [];
      const language = rules.findLast((rule) => rule.language)?.language;
      const strangeKey = rules.flatMap(Object.keys).find((key) => !understoodKeys.includes(key));
      const isLabelled = rules.some((rule) => rule.permitted ?? rule.required);
      return {
        ...source,
        language,
        expectation: onKattis({ label, allowed: allowed.map(ours), required: required.map(ours) }),
        unsupported: strangeKey
          ? `"${strangeKey}" in submissions.yaml is not supported`
          : isLabelled
            ? undefined
            : `${label} is not a known label`,
      };
    });
  });
}

function ours(verdict: KattisVerdict): Verdict {
  return verdict === "RTE" ? "RE" : verdict;
}

function matches(glob: string, path: string): boolean {
  const picomatch: typeof import("picomatch") = createRequire(import.meta.url)("picomatch");
  return glob !== "" && picomatch.isMatch(path, [glob, `${glob}/**`]);
}
