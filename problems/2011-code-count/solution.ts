// The last letter of a decoding takes one digit (1 to 9) or two (10 to 26), so
// ways(i) = [one fits] * ways(i - 1) + [two fit] * ways(i - 2).
// O(n) time, O(1) space.
import { readFileSync } from "node:fs";

const MODULUS = 1_000_000;

function countDecodings(code: string): number {
  let twoBack = 0;
  let oneBack = 1;
  for (let i = 0; i < code.length; i++) {
    const pair = i > 0 ? Number(code[i - 1] + code[i]) : 0;
    const endingInOne = code[i] === "0" ? 0 : oneBack;
    const endingInTwo = pair >= 10 && pair <= 26 ? twoBack : 0;
    twoBack = oneBack;
    oneBack = (endingInOne + endingInTwo) % MODULUS;
  }
  return oneBack;
}

const input = readFileSync(0, "utf8").trim();
if (/^\d{1,5000}$/.test(input)) {
  console.log(String(countDecodings(input)));
} else {
  console.error("Expected one line of 1 to 5000 digits.");
  process.exitCode = 1;
}
