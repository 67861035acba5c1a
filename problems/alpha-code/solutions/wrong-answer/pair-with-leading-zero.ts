// Mistake: reads 01 as the letter A.
import { readFileSync } from "node:fs";

function decode(rest: string): string[] {
  if (rest === "") return [""];
  return [1, 2].flatMap((length) => {
    const letter = Number(rest.slice(0, length));
    if (length > rest.length || letter < 1 || letter > 26) return [];
    return decode(rest.slice(length)).map((word) => String.fromCharCode(64 + letter) + word);
  });
}

const words = decode(readFileSync(0, "utf8").trim());
console.log([...words, words.length].join("\n"));
