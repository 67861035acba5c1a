// Mistake: stops one letter short, at 25.
import { readFileSync } from "node:fs";

const code = readFileSync(0, "utf8").trim();
let count = 0;

function search(place: number, word: string): void {
  if (place === code.length) {
    console.log(word);
    count++;
  }
  for (let letter = 1; letter < 26; letter++) {
    const digits = String(letter);
    if (code.startsWith(digits, place))
      search(place + digits.length, word + String.fromCharCode(64 + letter));
  }
}

search(0, "");
console.log(count);
