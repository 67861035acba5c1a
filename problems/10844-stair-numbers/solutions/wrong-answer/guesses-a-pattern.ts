// Mistake: continues 9, 17, 32, 61 as "double, then take away the length".
import { readFileSync } from "node:fs";

const n = Number(readFileSync(0, "utf8"));
let count = 9;
for (let length = 1; length < n; length++) count = (2 * count - length) % 1e9;
console.log(count);
