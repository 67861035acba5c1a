// Mistake: lets a number start with 0.
import { readFileSync } from "node:fs";

const n = Number(readFileSync(0, "utf8"));
const table: number[][] = [new Array(10).fill(1)];
for (let row = 1; row < n; row++) {
  table[row] = table[row - 1].map((_, d, above) => ((above[d - 1] ?? 0) + (above[d + 1] ?? 0)) % 1e9);
}
console.log(table[n - 1].reduce((a, b) => (a + b) % 1e9));
