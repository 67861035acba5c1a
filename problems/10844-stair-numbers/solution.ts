// A stair number that ends in d grew from one that ended in d - 1 or d + 1, so
// ending(length, d) = ending(length - 1, d - 1) + ending(length - 1, d + 1).
// O(n) time, O(1) space.
import { readFileSync } from "node:fs";

const MODULUS = 1_000_000_000;

function countStairNumbers(digits: number): number {
  let ending = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
  for (let length = 2; length <= digits; length++) {
    ending = ending.map((_, d, shorter) => ((shorter[d - 1] ?? 0) + (shorter[d + 1] ?? 0)) % MODULUS);
  }
  return ending.reduce((total, count) => total + count) % MODULUS;
}

const input = readFileSync(0, "utf8").trim();
if (/^(?:[1-9]\d?|100)$/.test(input)) {
  console.log(String(countStairNumbers(Number(input))));
} else {
  console.error("Expected one whole number from 1 to 100.");
  process.exitCode = 1;
}
