// Visits every decoding, one letter at a time. Exponential.
import { readFileSync } from "node:fs";

function count(rest: string): number {
  if (rest === "") return 1;
  let total = 0;
  for (let letter = 1; letter <= 26; letter++) {
    if (rest.startsWith(String(letter))) total += count(rest.slice(String(letter).length));
  }
  return total;
}

console.log(count(readFileSync(0, "utf8").trim()) % 1_000_000);
