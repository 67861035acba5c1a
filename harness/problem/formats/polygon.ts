/** Polygon's packages: problem.xml, with tests that are stored or are printed by generators. */
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { slice } from "../../files/content.ts";
import { caseFile } from "../../files/pairs.ts";
import { isFile, isInside, shown, stemOf } from "../../files/paths.ts";
import { readText } from "../../files/text.ts";
import { JudgeError } from "../../model/error.ts";
import { type Expectation, labels } from "../../model/labels.ts";
import { MiB } from "../../model/limits.ts";
import {
  type Case,
  type Labelled,
  newProblem,
  type Problem,
  plainFileName,
  type Source,
} from "../../model/problem.ts";
import { someOf } from "../../model/units.ts";
import { whyUnsupported } from "../../program/languages/registry.ts";

type Xml = typeof import("htmlparser2");
type Element = ReturnType<Xml["DomUtils"]["findAll"]>[number];

const descriptorName = "problem.xml";

const tags: Record<string, Expectation> = {
  main: labels.accepted,
  accepted: labels.accepted,
  "wrong-answer": { ...labels["wrong-answer"], allowed: ["WA", "PE"], required: [["WA", "PE"]] },
  "presentation-error": labels.rejected,
  "time-limit-exceeded": labels["time-limit"],
  "memory-limit-exceeded": labels["memory-limit"],
  "time-limit-exceeded-or-memory-limit-exceeded": labels.rejected,
  "time-limit-exceeded-or-accepted": labels["brute-force"],
  rejected: labels.rejected,
};

/** By the `type` of a source. The first that fits holds, and with none the extension does. */
const dialects: [type: RegExp, language: string][] = [
  [/^cpp\.g\+\+(?:11)?$/, "cpp11"],
  [/^cpp\.g\+\+14$/, "cpp14"],
  [/^cpp\..*g\+\+17$/, "cpp17"],
  [/^cpp\..*g\+\+23$/, "cpp23"],
  [/^python\.pypy3/, "pypy"],
  [/^python\.(?:pypy)?2/, "Python 2"],
];

export function isPolygonPackage(folder: string): boolean {
  const path = join(folder, descriptorName);
  return isFile(path) && /<problem\s[^>]*short-name=/.test(slice({ path }, 0, 2000).toString());
}

export function readPolygonPackage(folder: string): Problem {
  const descriptor = new Descriptor(folder);
  const [judging] = descriptor.all("judging");
  const testsets = descriptor.all("judging/testset");
  const testset = testsets.find(({ attribs }) => attribs.name === "tests") ?? testsets[0];
  if (!testset) throw descriptor.fault("has no testset. Build the package again in Polygon");
  const sourcesAt = (path: string): Source[] =>
    descriptor.all(`${path}/source`).map((each) => descriptor.sourceOf(each));
  const labelled = descriptor.all("assets/solutions/solution").map((each) => labelledOf(each, descriptor));
  const mainFirst = labelled.toSorted((a, b) => Number(b.tag === "main") - Number(a.tag === "main"));
  const references = mainFirst.filter(
    (each) => each.expectation === labels.accepted && !each.unsupported && !whyUnsupported(each),
  );
  const [input, output] = ["input-file", "output-file"].map((key) => {
    const name = judging.attribs[key] || undefined;
    if (name === undefined || plainFileName.test(name)) return name;
    throw descriptor.fault(`has "${name}" as its ${key}. Make it a file's name, with no folder`);
  });
  const names = descriptor.all("names/name").map(({ attribs }) => attribs);
  const { cases, notes } = testsOf(testset, descriptor, sourcesAt("files/executables/executable"));
  return newProblem({
    id: descriptor.root.attribs["short-name"],
    folder,
    layout: "polygon",
    title: (names.find(({ language }) => language === "english") ?? names[0])?.value,
    timeLimitMs: Number(descriptor.textAt("time-limit", testset)) || undefined,
    memoryLimitMiB: Math.ceil(Number(descriptor.textAt("memory-limit", testset)) / MiB) || undefined,
    files: { input, output },
    checker: sourcesAt("assets/checker")[0],
    interactor: sourcesAt("assets/interactor")[0],
    validators: sourcesAt("assets/validators/validator").map((source) => ({ ...source, validStatus: 0 })),
    solutions: references.slice(0, 1),
    references,
    labelled,
    cases,
    notes,
  });
}

function labelledOf(solution: Element, descriptor: Descriptor): Labelled & { tag: string } {
  const { tag = "" } = solution.attribs;
  const isKnown = Object.hasOwn(tags, tag);
  return {
    ...descriptor.sourceOf(descriptor.all("source", solution)[0]),
    tag,
    expectation: isKnown ? tags[tag] : labels.rejected,
    unsupported: isKnown ? undefined : `it is tagged ${tag}`,
  };
}

/** A stored answer goes only with a stored input, since a generator may print another input here. */
function testsOf(
  testset: Element,
  descriptor: Descriptor,
  generators: Source[],
): Pick<Problem, "cases" | "notes"> {
  const pathFor = (kind: string, number: number): string =>
    descriptor.resolved(
      descriptor
        .textAt(`${kind}-path-pattern`, testset)
        .replace(/%0?(\d*)d/, (_, width) => String(number).padStart(Number(width), "0")),
    );
  const missing: string[] = [];
  const cases = descriptor.all("tests/test", testset).flatMap(({ attribs }, index): Case[] => {
    const [input, answer] = [pathFor("input", index + 1), pathFor("answer", index + 1)];
    const named = { name: `tests/${basename(input)}`, sample: attribs.sample === "true" };
    if (isFile(input))
      return [{ ...named, input: caseFile(input), answer: isFile(answer) ? caseFile(answer) : undefined }];
    const [program, ...args] =
      attribs.cmd?.match(/"[^"]*"|\S+/g)?.map((word) => word.replace(/^"|"$/g, "")) ?? [];
    const printedBy = generators.find(({ file }) => stemOf(file) === program);
    if (printedBy && !attribs["from-file"]) return [{ ...named, input: { printedBy, args } }];
    missing.push(basename(input));
    return [];
  });
  const note = `Not run, since they are neither stored nor printed by a generator of their own: tests ${someOf(missing, 5)}. Polygon's full package has them.`;
  return { cases, notes: missing.length > 0 ? [note] : [] };
}

class Descriptor {
  readonly root: Element;
  private readonly folder: string;
  // Loaded here because most runs read no XML.
  private readonly xml: Xml = createRequire(import.meta.url)("htmlparser2");

  constructor(folder: string) {
    this.folder = folder;
    const document = this.xml.parseDocument(readText(join(folder, descriptorName)), { xmlMode: true });
    [this.root] = this.xml.DomUtils.getElementsByTagName("problem", document);
  }

  /** The elements at a path of names. */
  all(path: string, from: Element = this.root): Element[] {
    const childrenOf = (parent: Element, name: string): Element[] =>
      this.xml.DomUtils.getElementsByTagName(name, parent.children, false);
    return path.split("/").reduce((found, name) => found.flatMap((each) => childrenOf(each, name)), [from]);
  }

  textAt(path: string, from: Element): string {
    return this.xml.DomUtils.textContent(this.all(path, from)).trim();
  }

  sourceOf(source: Element | undefined): Source {
    const { path = "", type = "" } = source?.attribs ?? {};
    const language = dialects.find(([pattern]) => pattern.test(type))?.[1];
    return { file: this.resolved(path), language, includeFolders: [join(this.folder, "files")] };
  }

  resolved(path: string): string {
    const whole = resolve(this.folder, path);
    if (whole === this.folder || !isInside(whole, this.folder))
      throw this.fault(`names "${path}", which is no file of the package. Mend the path`);
    return whole;
  }

  fault(text: string): JudgeError {
    const file = join(this.folder, descriptorName);
    return new JudgeError(`${shown(file)} ${text}.`, file);
  }
}
