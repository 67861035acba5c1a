import fc from "fast-check";

const anyDigit = fc.constantFrom(..."0123456789");
const oneOrTwo = fc.constantFrom("1", "2");
const nearAnEdge = fc.constantFrom("1", "2", "0", "3", "6", "7", "10", "20", "26", "27");

function codeOf(
  piece: fc.Arbitrary<string>,
  maxLength: number,
  size?: fc.SizeForArbitrary,
): fc.Arbitrary<string> {
  return fc.array(piece, { minLength: 1, maxLength, size }).map((pieces) => pieces.join(""));
}

// A long random code nearly always has 0 decodings modulo 10^6, so long codes are runs of 1s and 2s.
export const input: fc.Arbitrary<string> = fc
  .oneof(
    { weight: 3, arbitrary: codeOf(anyDigit, 10) },
    { weight: 4, arbitrary: codeOf(nearAnEdge, 10) },
    { weight: 1, arbitrary: codeOf(oneOrTwo, 120, "max") },
    { weight: 2, arbitrary: codeOf(oneOrTwo, 5000) },
  )
  .map((code) => `${code}\n`);

/**
 * Without the solution's table: 10 and 20 are forced, and what is left falls into runs in which every
 * two neighbours could be one letter. A run of n digits has Fibonacci(n + 1) readings.
 */
export function answer(text: string): string {
  const free = text.trim().replace(/[12]0/g, " ");
  if (free.includes("0")) return "0\n";
  const runs = free.match(/(?:1|2(?=[1-6]))*\d?/g) ?? [];
  return `${runs.reduce((product, run) => product * fibonacci(run.length + 1), 1n) % 1_000_000n}\n`;
}

function fibonacci(n: number): bigint {
  let [current, next] = [0n, 1n];
  for (let step = 0; step < n; step++) [current, next] = [next, current + next];
  return current;
}

export function validate(text: string): string | undefined {
  return /^\d{1,5000}\n$/.test(text) ? undefined : "expected one line of 1 to 5000 digits";
}
