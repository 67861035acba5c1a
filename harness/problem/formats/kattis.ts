import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { checked, readYaml } from "../../files/data.ts";
import { caseFile, caseName, orphanError } from "../../files/pairs.ts";
import { filesBelow, isFile, isFolder, list, shown } from "../../files/paths.ts";
import { readText } from "../../files/text.ts";
import { JudgeError } from "../../model/error.ts";
import { type Case, newProblem, type Problem, type Source, type Validator } from "../../model/problem.ts";
import { programAt, programsIn } from "../../program/languages/folder.ts";
import { whyUnsupported } from "../../program/languages/registry.ts";
import { readSubmissions } from "./kattis-submissions.ts";

const positive = v.nullish(v.pipe(v.number(), v.gtValue(0)));
const words = v.nullish(v.union([v.string(), v.array(v.union([v.string(), v.number()]))]));

const packageSchema = v.object({
  problem_format_version: v.nullish(v.string(), "legacy"),
  type: words,
  name: v.nullish(v.union([v.string(), v.number(), v.record(v.string(), v.string())])),
  validation: words,
  validator_flags: words,
  constants: v.nullish(v.unknown()),
  limits: v.nullish(
    v.object({
      time_limit: positive,
      time_resolution: positive,
      time_multiplier: positive,
      time_multipliers: v.nullish(v.object({ ac_to_time_limit: positive })),
      memory: positive,
      output: positive,
    }),
    {},
  ),
});

const groupSchema = v.object({
  output_validator_flags: words,
  output_validator_args: words,
  input_validator_flags: v.optional(v.unknown()),
  input_validator_args: v.optional(v.unknown()),
  args: words,
});

export function isKattisPackage(folder: string): boolean {
  return isFile(join(folder, "problem.yaml"));
}

/** Reads a Kattis/ICPC package, in the legacy format or 2025-09 and its drafts. */
export function readKattisPackage(folder: string): Problem {
  const file = join(folder, "problem.yaml");
  const config = checked(packageSchema, readYaml(file), file);
  const refuse = (what: string): never => {
    throw new JudgeError(
      `${shown(file)}: ${what} not supported. Judge this package with Kattis's problemtools.`,
      file,
    );
  };
  const version = config.problem_format_version;
  if (!/^(?:legacy|2023-07|2025-09)/.test(version)) refuse(`format version ${version} is`);
  const isLegacy = version.startsWith("legacy");
  const kinds = [...wordsOf(config.type), ...wordsOf(config.validation)];
  const unsupported = kinds.find((kind) => !["pass-fail", "default", "custom", "interactive"].includes(kind));
  if (unsupported) refuse(`${unsupported === "score" ? "scoring" : unsupported} problems are`);
  if (config.constants) refuse("constants are");
  if (isFolder(join(folder, "include"))) refuse("code included with submissions is");

  const judges = isLegacy && !kinds.includes("custom") ? [] : outputValidators(folder);
  if (judges.length > 1) refuse("several output validators are");
  const isInteractive = kinds.includes("interactive");
  if (judges.length === 0 && (isInteractive || kinds.includes("custom"))) {
    throw new JudgeError(
      `${shown(file)} calls for an output validator, and the package has none. Add it.`,
      file,
    );
  }

  const notes = isFolder(join(folder, "static_validator")) ? ["The static validator is not run."] : [];
  const labelled = readSubmissions(join(folder, "submissions"), isLegacy);
  const accepted = labelled.filter(
    (each) => each.expectation.label === "accepted" && !each.unsupported && !whyUnsupported(each),
  );
  const { limits } = config;
  const seconds = limits.time_limit ?? cachedTimeLimit(folder);
  const factor = isLegacy ? (limits.time_multiplier ?? 5) : (limits.time_multipliers?.ac_to_time_limit ?? 2);
  const title =
    config.name instanceof Object
      ? (config.name.en ?? Object.values(config.name)[0])
      : config.name?.toString();

  return newProblem({
    id: basename(folder),
    folder,
    layout: "kattis",
    title,
    statement: [join(folder, "statement", "problem.en.md")].find(isFile),
    profile: "kattis",
    protocol: "kattis",
    statesLimits: true,
    casesAsIs: true,
    timeLimitMs: seconds === undefined ? undefined : Math.round(seconds * 1000),
    derivedTime:
      seconds === undefined ? { factor, resolutionMs: (limits.time_resolution ?? 1) * 1000 } : undefined,
    memoryLimitMiB: limits.memory ?? 2048,
    outputLimitMiB: limits.output ?? 8,
    validatorFlags: wordsOf(config.validator_flags),
    [isInteractive ? "interactor" : "checker"]: judges[0],
    cases: ["sample", "secret"].flatMap((group) =>
      readGroup(join(folder, "data"), group, isInteractive, refuse),
    ),
    solutions: accepted.slice(0, 1),
    references: isInteractive ? [] : accepted,
    validators: inputValidators(folder, notes),
    labelled,
    notes,
  });
}

function wordsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  return typeof value === "string" ? (value.match(/\S+/g) ?? []) : [];
}

/** Contest tools keep a legacy package's time limit, in seconds, in this file. */
function cachedTimeLimit(folder: string): number | undefined {
  const file = join(folder, ".timelimit");
  const seconds = isFile(file) ? Number(readText(file)) : 0;
  return seconds > 0 ? seconds : undefined;
}

function outputValidators(folder: string): Source[] {
  const single = programAt(join(folder, "output_validator"));
  return single
    ? [single]
    : ["output_validator", "output_validators"].flatMap((name) => programsIn(join(folder, name)));
}

function inputValidators(folder: string, notes: string[]): Validator[] {
  const listings = ["input_validators", "input_format_validators"].map((name) => list(join(folder, name)));
  return listings
    .flatMap(({ files, folders }) => [...files, ...folders])
    .flatMap((path) => {
      const source = programAt(path) ?? (/\.(?:ctd|viva)$/.test(path) ? { file: path } : undefined);
      const reason = source && whyUnsupported(source);
      if (reason) notes.push(`The input validator ${basename(path)} is not run: ${reason}.`);
      return source && !reason ? [{ ...source, validStatus: 42 }] : [];
    });
}

function readGroup(
  data: string,
  group: string,
  isInteractive: boolean,
  refuse: (what: string) => never,
): Case[] {
  const files = filesBelow(join(data, group));
  const withEnding = (file: string, ending: string): string => file.replace(/\.[^.]+$/, ending);
  const orphan = files.find((file) => file.endsWith(".ans") && !files.includes(withEnding(file, ".in")));
  if (orphan) throw orphanError(orphan, withEnding(orphan, ".in"));

  const settingsAt = new Map<string, v.InferOutput<typeof groupSchema>>();
  const read = (file: string): object => {
    if (!settingsAt.has(file))
      settingsAt.set(file, isFile(file) ? checked(groupSchema, readYaml(file), file) : {});
    return settingsAt.get(file) ?? {};
  };
  const inherited = (folder: string): object => ({
    ...(folder === data ? {} : inherited(dirname(folder))),
    ...read(join(folder, "testdata.yaml")),
    ...read(join(folder, "test_group.yaml")),
  });

  return files
    .filter((file) => file.endsWith(".in") && !dirname(file).includes(".files"))
    .map((file) => {
      const settings: v.InferOutput<typeof groupSchema> = {
        ...inherited(dirname(file)),
        ...read(withEnding(file, ".yaml")),
      };
      if (wordsOf(settings.args).length > 0 || isFolder(withEnding(file, ".files")))
        refuse("arguments and files for submissions are");
      const answer = withEnding(file, ".ans");
      if (!isInteractive && !files.includes(answer)) {
        throw new JudgeError(`${shown(file)} has no answer. Add ${shown(answer)}, or remove it.`, file);
      }
      return {
        name: caseName(data, file),
        sample: group === "sample",
        input: caseFile(file, false),
        answer: files.includes(answer) ? caseFile(answer, false) : undefined,
        validatorFlags: wordsOf(settings.output_validator_args ?? settings.output_validator_flags),
        inputValidatorFlags: wordsOf(settings.input_validator_args ?? settings.input_validator_flags),
      };
    });
}
