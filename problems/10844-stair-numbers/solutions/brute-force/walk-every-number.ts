// Visits every stair number, one digit at a time. Exponential.
import { readFileSync } from "node:fs";

function count(digit: number, digitsLeft: number): number {
  if (digit < 0 || digit > 9) return 0;
  return digitsLeft === 0 ? 1 : count(digit - 1, digitsLeft - 1) + count(digit + 1, digitsLeft - 1);
}

const n = Number(readFileSync(0, "utf8"));
let total = 0;
for (let first = 1; first <= 9; first++) total += count(first, n - 1);
console.log(total % 1_000_000_000);
