import { type Limits, MiB, stackLimitMiB } from "../model/limits.ts";
import { formatNumber } from "../model/units.ts";
import { localFileOpened } from "../program/languages/portability.ts";
import type { Program } from "../program/program.ts";
import type { Failure } from "./failure.ts";

/** A hint must explain the whole difference: a wrong guess sends people the wrong way. */
export function hintsFor(failure: Failure, solution: Program, limits: Limits): string[] {
  const hint = runHint(failure, solution, limits) ?? outputHint(failure);
  return hint ? [hint] : [];
}

function runHint(failure: Failure, solution: Program, limits: Limits): string | undefined {
  const { verdict, stderr, run, actual, expected } = failure;
  const missing = stderr.match(
    /(?:ENOENT: no such file or directory, open '|FileNotFoundError: .*?: '|FileNotFoundException: |NoSuchFileException: )([^'\n(]+)/,
  )?.[1];
  // C and C++ say nothing when freopen fails, so there the source is the evidence.
  const file = missing?.trim() ?? (solution.isNative ? localFileOpened(solution.text) : undefined);
  if (file) return `The solution opens ${file}, but a judge gives its input on stdin and has no such file.`;

  if (verdict === "RE" && stderr.includes("RecursionError")) {
    return "Stack overflow: check the base case, or raise Python's limit with sys.setrecursionlimit.";
  }
  const hadDeepStack = run.stackBytes > (stackLimitMiB(limits.memoryLimitMiB) * MiB) / 4;
  const diedOfStack = hadDeepStack && (run.signal === "SIGSEGV" || verdict === "MLE");
  if (diedOfStack || /Maximum call stack size|StackOverflowError|has overflowed its stack/.test(stderr)) {
    return "Stack overflow: the recursion is endless or too deep.";
  }
  if (failure.transcript && run.stopped === "wall") {
    return "Both sides were waiting. Flush the output after every line.";
  }
  const isSilent = verdict === "WA" && actual.length === 0 && (expected?.length ?? 0) > 0;
  return isSilent ? "The solution printed nothing." : undefined;
}

interface Output {
  text: string;
  tokens: string[];
  lines: string[];
}

type OutputRule = (expected: Output, actual: Output) => string | false | undefined;

const moduli = [10_007, 15_746, 1e6, 1e6 + 3, 1e6 + 7, 998_244_353, 1e9, 1e9 + 7, 1e9 + 9, 1_234_567_891];

const outputRules: OutputRule[] = [
  (want, got) => same(want.tokens, got.tokens) && "Only the layout differs: check spaces and line breaks.",
  (want, got) => same(lowered(want), lowered(got)) && "Only upper and lower case differ.",
  (want, got) =>
    everyDifference(want, got, (expected, actual) => actual === `${expected}n`) &&
    "A BigInt was printed with its n. Print String(value).",
  (want, got) =>
    /[[,]/.test(got.text) &&
    same(want.tokens, tokensOf(got.text.replace(/[[\],'"]/g, " "))) &&
    "An array was printed as it is. Join its items with a space or a newline.",
  (want, got) =>
    same(want.lines.toSorted(), got.lines.toSorted()) && "The lines are right, but in another order.",
  (want, got) => {
    const modulus = moduli
      .map(BigInt)
      .findLast((m) => everyInteger(want, got, (expected, actual) => ((actual % m) + m) % m === expected));
    return (
      modulus !== undefined &&
      `The answer is right but for the modulus: reduce it modulo ${formatNumber(Number(modulus))}.`
    );
  },
  (want, got) =>
    everyInteger(want, got, (expected, actual) => wraps(expected, actual, 32)) &&
    "32-bit overflow: the answer needs a 64-bit integer.",
  (want, got) =>
    everyDifference(want, got, isRounded) &&
    "Precision was lost past 2^53. Use BigInt or 64-bit integers, not floats.",
  (want, got) =>
    hasDebugLines(want, got) && "The expected lines are there, among others. Send debug output to stderr.",
];

function outputHint({ verdict, expected, actual, isOutputCut, difference }: Failure): string | undefined {
  // Without a difference a checker ruled, and the answer file may be only one of many right answers.
  if ((verdict !== "WA" && verdict !== "PE") || !expected || !difference || isOutputCut) return undefined;
  const [want, got] = [expected, actual].map((bytes) => {
    const text = bytes.toString();
    return {
      text,
      tokens: tokensOf(text),
      lines: text
        .trimEnd()
        .split("\n")
        .map((line) => line.trimEnd()),
    };
  });
  for (const rule of outputRules) {
    const hint = rule(want, got);
    if (hint) return hint;
  }
  return undefined;
}

function tokensOf(text: string): string[] {
  return text.match(/[^ \t-\r]+/g) ?? [];
}

function lowered({ tokens }: Output): string[] {
  return tokens.map((token) => token.toLowerCase());
}

function same(one: string[], other: string[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

function everyDifference(
  want: Output,
  got: Output,
  fits: (expected: string, actual: string) => boolean,
): boolean {
  return (
    want.tokens.length === got.tokens.length &&
    want.tokens.every((token, index) => token === got.tokens[index] || fits(token, got.tokens[index]))
  );
}

function everyInteger(
  want: Output,
  got: Output,
  fits: (expected: bigint, actual: bigint) => boolean,
): boolean {
  const isInteger = (token: string): boolean => /^(?:0|-?[1-9]\d{0,5000})$/.test(token);
  return everyDifference(want, got, (a, b) => isInteger(a) && isInteger(b) && fits(BigInt(a), BigInt(b)));
}

function wraps(expected: bigint, actual: bigint, bits: number): boolean {
  const isTooLarge = expected !== BigInt.asIntN(bits, expected);
  return (
    isTooLarge && (actual === BigInt.asIntN(bits, expected) || actual === BigInt.asUintN(bits, expected))
  );
}

function isRounded(expected: string, actual: string): boolean {
  const value = Number(expected);
  const isLarge = /^-?\d+$/.test(expected) && Math.abs(value) >= 2 ** 53;
  return isLarge && Math.abs(Number(actual) - value) <= Math.abs(value) * 1e-13;
}

/** Extra lines that look like answers are more likely a wrong answer than debugging. */
function hasDebugLines(want: Output, got: Output): boolean {
  const shapeOf = (line: string): string =>
    line
      .replace(/-?\d+/g, "0")
      .replace(/[A-Z]+/g, "A")
      .replace(/[a-z]+/g, "a");
  const shapes = new Set(want.lines.map(shapeOf));
  let matched = 0;
  const extra = got.lines.filter((line) => {
    if (line !== want.lines[matched]) return line !== "";
    matched++;
    return false;
  });
  return (
    matched === want.lines.length && extra.length > 0 && extra.every((line) => !shapes.has(shapeOf(line)))
  );
}
