// Mistake: reads 01 as the letter A.
import { readFileSync } from "node:fs";

const code = readFileSync(0, "utf8").trim();
const fromPlace: number[] = new Array(code.length + 2).fill(0);
fromPlace[code.length] = 1;
for (let i = code.length - 1; i >= 0; i--) {
  for (const length of [1, 2]) {
    const letter = Number(code.slice(i, i + length));
    if (letter >= 1 && letter <= 26) fromPlace[i] = (fromPlace[i] + fromPlace[i + length]) % 1_000_000;
  }
}
console.log(fromPlace[0]);
