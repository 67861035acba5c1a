import { basename, dirname, join, relative } from "node:path";
import { slice } from "../../files/content.ts";
import { caseFile, orphanError } from "../../files/pairs.ts";
import { naturalOrder } from "../../files/paths.ts";
import type { Case } from "../../model/problem.ts";

interface Naming {
  input: RegExp;
  /** Replacements for `input`: the case's name, and where its answer may be, best first. */
  name: string;
  answers: string[];
  /** For an answer file, the replacement that gives its input's name. */
  answer: readonly [RegExp, string];
}

const namings: Naming[] = [
  // oj, atcoder-cli and most judges' own archives. Beside a .ans, a .out is only the last output.
  {
    input: /^(.+)\.in$/,
    name: "$1",
    answers: ["$1.ans", "$1.out"],
    answer: [/^(.+)\.(?:out|ans)$/, "$1.in"],
  },
  // cpbooster, whose x.out1 is the last output and never an answer.
  { input: /^(.+)\.in(\d+)$/, name: "$1.$2", answers: ["$1.ans$2"], answer: [/^(.+)\.ans(\d+)$/, "$1.in$2"] },
  // bojtools and course material.
  {
    input: /^in([-_]?\d+)\.txt$/,
    name: "in$1",
    answers: ["ans$1.txt", "out$1.txt"],
    answer: [/^(?:ans|out)([-_]?\d+)\.txt$/, "in$1.txt"],
  },
  // boj-cli and BaekjoonHub.
  {
    input: /^input([-_]?\d*)\.txt$/,
    name: "input$1",
    answers: ["output$1.txt"],
    answer: [/^output([-_]?\d*)\.txt$/, "input$1.txt"],
  },
];

/** The cases among `files`, in any of the usual namings, named from `root`. Samples come first. */
export function casesAmong(files: string[], root: string): Case[] {
  const present = new Set(files);
  const cases: Case[] = [];
  for (const file of files) {
    const renamed = (pattern: RegExp, to: string): string =>
      join(dirname(file), basename(file).replace(pattern, to));
    for (const { input, name, answers, answer: toInput } of namings) {
      const isOrphan = toInput[0].test(basename(file)) && !present.has(renamed(...toInput));
      // A lone output.txt is a program's scratch file, and not a case that has lost its input.
      if (isOrphan && basename(file) !== "output.txt" && !isProgram(file))
        throw orphanError(file, renamed(...toInput));
      if (!input.test(basename(file))) continue;
      const answer = answers
        .map((to) => renamed(input, to))
        .find((path) => present.has(path) && !isProgram(path));
      const path = relative(root, renamed(input, name))
        .normalize()
        .replace(/\/input$/, "");
      cases.push({
        name: path,
        sample: /sample|example/i.test(path),
        input: caseFile(file),
        answer: answer ? caseFile(answer) : undefined,
      });
    }
  }
  // Where nothing is called a sample, everything is: these tools download nothing else.
  const hasSamples = cases.some(({ sample }) => sample);
  return naturalOrder(cases, ({ name, sample }) => `${sample ? "a" : "b"}${name}`).map((each) => ({
    ...each,
    sample: each.sample || !hasSamples,
  }));
}

export function isCaseFile(file: string): boolean {
  return namings.some(
    ({ input, answer }) => input.test(basename(file)) || (answer[0].test(basename(file)) && !isProgram(file)),
  );
}

/** Compilers call their output a.out. */
function isProgram(file: string): boolean {
  if (!file.endsWith(".out")) return false;
  return ["7f454c46", "cffaedfe"].includes(slice({ path: file }, 0, 4).toString("hex"));
}
