// Mistake: takes it for granted that the first digit is a letter.
import { readFileSync } from "node:fs";

const code = readFileSync(0, "utf8").trim();
const ways: number[] = [1, 1];
for (let i = 2; i <= code.length; i++) {
  const pair = Number(code.slice(i - 2, i));
  const one = code[i - 1] === "0" ? 0 : ways[i - 1];
  ways[i] = (one + (pair >= 10 && pair <= 26 ? ways[i - 2] : 0)) % 1_000_000;
}
console.log(ways[code.length]);
