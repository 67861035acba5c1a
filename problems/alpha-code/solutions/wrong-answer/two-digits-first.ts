// Mistake: tries the longer letter first, which is dictionary order backwards.
import { readFileSync } from "node:fs";

function* decode(rest: string, word: string): Generator<string> {
  if (rest === "") yield word;
  for (let letter = 26; letter >= 1; letter--) {
    if (!rest.startsWith(`${letter}`)) continue;
    yield* decode(rest.slice(`${letter}`.length), word + String.fromCharCode(64 + letter));
  }
}

const found = [...decode(readFileSync(0, "utf8").trim(), "")];
console.log([...found, found.length].join("\n"));
