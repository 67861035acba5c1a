/** What the difference between two outputs shows of its cause. */
import { captures, codeOnly } from "../files/code.ts";
import { formatNumber } from "../model/units.ts";
import type { Program } from "../program/program.ts";
import type { Failure } from "./failure.ts";

type Source = Pick<Program, "text" | "family">;

interface Output {
  text: string;
  tokens: string[];
  lines: string[];
}

type OutputRule = (expected: Output, actual: Output, source: Source) => string | false | undefined;

const moduli = [10_007, 15_746, 1e6, 1e6 + 3, 1e6 + 7, 998_244_353, 1e9, 1e9 + 7, 1e9 + 9, 1_234_567_891];

const noNumber = "a calculation met something that is not a number, or divided 0 by 0";
const nonValues: Record<string, string> = {
  NaN: noNumber,
  nan: noNumber,
  "-nan": noNumber,
  undefined: "an index is out of range, or a function returns nothing",
};

const outputRules: OutputRule[] = [
  (want, got) => same(want.tokens, got.tokens) && "Only the layout differs: check spaces and line breaks.",
  (want, got) => same(lowered(want), lowered(got)) && "Only upper and lower case differ.",
  (want, got, { text }) => {
    const prompt = promptsIn(text).find((each) => got.text.includes(each));
    const rest = promptsIn(text).reduce((left, each) => left.replaceAll(each, " "), got.text);
    return (
      prompt !== undefined &&
      same(want.tokens, tokensOf(rest)) &&
      `The prompt ${JSON.stringify(prompt)} is part of the output. Read the input without one.`
    );
  },
  (want, got) => {
    const word = got.tokens.find((token) => Object.hasOwn(nonValues, token) && !want.tokens.includes(token));
    return word !== undefined && `It printed ${word}: ${nonValues[word]}.`;
  },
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
  (want, got, source) =>
    source.family !== "python" &&
    source.family !== "pypy" &&
    everyInteger(want, got, (expected, actual) => looksWrapped(expected, actual, moduliIn(source))) &&
    "This looks like 32-bit wrap-around on the way to the answer. Use 64-bit integers there.",
  (want, got, source) =>
    usesFloats(source) &&
    everyInteger(want, got, (expected, actual) => isNearMiss(expected, actual, moduliIn(source))) &&
    "It is nearly right, as when precision is lost past 2^53 before the modulus is taken. Reduce at every step.",
  (want, got) => {
    const tolerance = ["1e-6", "1e-4", "1e-2"].find((each) =>
      everyDifference(want, got, (expected, actual) => isSameDecimal(expected, actual, Number(each))),
    );
    return (
      tolerance !== undefined &&
      `The decimals differ only in precision or format. If the problem allows an error, give --tolerance ${tolerance}; else print the digits that it asks for.`
    );
  },
  (want, got) =>
    hasDebugLines(want, got) && "The expected lines are there, among others. Send debug output to stderr.",
];

export function outputHint(failure: Failure, source: Source): string | undefined {
  const { verdict, expected, actual, isOutputCut, difference } = failure;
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
    const hint = rule(want, got, source);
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

/** By some wraps before a modulus or a halving, or into a large negative number where none belongs. */
function looksWrapped(expected: bigint, actual: bigint, named: bigint[]): boolean {
  if (actual !== BigInt.asIntN(32, actual)) return false;
  const isOffByWraps = (modulus: bigint): boolean =>
    [1n, 2n, 3n].some((wraps) => (actual + (wraps << 32n) - expected) % modulus === 0n);
  return (
    (expected - actual) % 2n ** 31n === 0n ||
    named.some((modulus) => modulus >= 1_000_000n && expected < modulus && isOffByWraps(modulus)) ||
    (actual < -100_000n && expected >= (named.length > 0 ? 0n : 100_000_000n))
  );
}

/** Under a modulus any other fault gives an unrelated number, or fails on small answers too. */
function isNearMiss(expected: bigint, actual: bigint, named: bigint[]): boolean {
  const error = actual > expected ? actual - expected : expected - actual;
  // A rounded float is a multiple of twice its error, and an even modulus keeps it even.
  const fits = (modulus: bigint): boolean =>
    expected < modulus && actual < modulus && (modulus % 2n === 1n || actual % 2n === 0n);
  // 1e9 for 1e9 + 7, or the other way round, is just as near.
  return named.some(fits) && error % 7n !== 0n && error * 10_000n <= expected && error <= 64n;
}

/** Those of the usual moduli that a source spells out. */
function moduliIn({ text }: Source): bigint[] {
  const spelt = captures(text.replaceAll(/[_' ]/g, ""), /(?<![\d.])((?:1e\d+|10\*\*\d+|\d{5,})(?:\+\d)?)/g);
  const values = spelt.map((each) => {
    const [power, more = 0] = each.replace("10**", "1e").split("+").map(Number);
    return power + more;
  });
  return text.includes("%") ? moduli.filter((modulus) => values.includes(modulus)).map(BigInt) : [];
}

function usesFloats({ text, family }: Source): boolean {
  return family === "node"
    ? !/\bBigInt\b|\dn\b/.test(codeOnly(text))
    : /\b(?:double|float|f64|pow)\b/.test(text);
}

/** What `input("N: ")` shows, and any other string that ends as a prompt does. */
function promptsIn(source: string): string[] {
  const asked = captures(source, /\b(?:input|question|prompt)\s*\(\s*["'`]([^"'`\n]+)/g);
  const printed = captures(source, /["'`]([^"'`\n]*\p{L}[^"'`\n]*[:?] ?)(?:\\n)?["'`]/gu);
  return [...asked, ...printed].filter((prompt) => prompt.trim() !== "");
}

/** The coarser tolerances hold only where one is the other, rounded, or both have digits far past the error. */
function isSameDecimal(expected: string, actual: string, tolerance: number): boolean {
  const tokens = [expected, actual];
  const areNumbers = tokens.every((token) => /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(token));
  if (!areNumbers || !tokens.some((token) => /[.e]/i.test(token))) return false;
  const error = Math.abs(Number(expected) - Number(actual));
  const places = Math.min(...tokens.map((token) => token.match(/\.(\d*)/)?.[1].length ?? 0));
  const isRounding = error <= 0.5001 * 10 ** -places;
  const scale = expected.includes(".") ? Math.max(1, Math.abs(Number(expected))) : 1;
  return (
    error <= tolerance * scale && (tolerance <= 1e-6 || isRounding || (tolerance <= 1e-4 && places >= 6))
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
