// Mistake: reduces only the final count, by when a double has lost its last digits.
import { readFileSync } from "node:fs";

const code = readFileSync(0, "utf8").trim();
let [twoBack, oneBack] = [0, 1];
for (let i = 0; i < code.length; i++) {
  const isPair = code[i - 1] === "1" || (code[i - 1] === "2" && code[i] <= "6");
  [twoBack, oneBack] = [oneBack, (code[i] === "0" ? 0 : oneBack) + (isPair ? twoBack : 0)];
}
console.log(oneBack % 1_000_000);
