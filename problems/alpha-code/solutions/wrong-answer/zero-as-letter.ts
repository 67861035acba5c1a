// Mistake: never checks that a single digit is not 0.
import { readFileSync } from "node:fs";

const lines: string[] = [];

function search(rest: string, word: string): void {
  if (rest === "") {
    lines.push(word);
    return;
  }
  search(rest.slice(1), word + String.fromCharCode(64 + Number(rest[0])));
  const pair = Number(rest.slice(0, 2));
  if (pair >= 10 && pair <= 26) search(rest.slice(2), word + String.fromCharCode(64 + pair));
}

search(readFileSync(0, "utf8").trim(), "");
console.log([...lines, lines.length].join("\n"));
