// Mistake: lets any digit follow a 2, as it may follow a 1.
import { readFileSync } from "node:fs";

let [twoBack, oneBack, previous] = [0, 1, ""];
for (const digit of readFileSync(0, "utf8").trim()) {
  const ways = (digit === "0" ? 0 : oneBack) + (previous === "1" || previous === "2" ? twoBack : 0);
  [twoBack, oneBack, previous] = [oneBack, ways % 1_000_000, digit];
}
console.log(oneBack);
