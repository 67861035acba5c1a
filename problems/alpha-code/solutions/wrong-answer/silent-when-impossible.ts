// Mistake: prints nothing, not even the count, when there is no decoding.
import { readFileSync } from "node:fs";

const words: string[] = [];
const pending: [rest: string, word: string][] = [[readFileSync(0, "utf8").trim(), ""]];
for (const [rest, word] of pending) {
  if (rest === "") words.push(word);
  for (const digits of [/^[1-9]/, /^(?:1\d|2[0-6])/].flatMap((letter) => rest.match(letter) ?? [])) {
    pending.push([rest.slice(digits.length), word + String.fromCharCode(64 + Number(digits))]);
  }
}
if (words.length > 0) console.log([...words.sort(), words.length].join("\n"));
