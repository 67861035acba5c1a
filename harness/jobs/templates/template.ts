import { readFileSync } from "node:fs";

function solve(tokens: string[]): string {
  // Your solution goes here. For now it only counts the tokens of the input.
  return String(tokens.length);
}

console.log(solve(readFileSync(0, "utf8").trim().split(/\s+/)));
