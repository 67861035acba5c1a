// Mistake: reduces only the final sum, by when a double has lost its last digits.
import { readFileSync } from "node:fs";

let counts: number[] = Array.from({ length: 10 }, (_, digit) => Math.min(digit, 1));
for (let left = Number(readFileSync(0, "utf8")); left > 1; left--) {
  const padded = [0, ...counts, 0];
  counts = counts.map((_, digit) => padded[digit] + padded[digit + 2]);
}
console.log(counts.reduce((a, b) => a + b) % 1e9);
