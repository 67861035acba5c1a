// Mistake: reduces the table, but not the final sum.
import { readFileSync } from "node:fs";

const n = Number(readFileSync(0, "utf8"));
let ending: number[] = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
for (let length = 1; length < n; length++) {
  ending = ending.map((_, d, last) => ((last[d - 1] ?? 0) + (last[d + 1] ?? 0)) % 1e9);
}
console.log(ending.reduce((a, b) => a + b));
