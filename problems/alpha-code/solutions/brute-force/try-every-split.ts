// Tries every set of cuts between the digits, and keeps those that leave only letters. Exponential.
import { readFileSync } from "node:fs";

const code = readFileSync(0, "utf8").trim();
const words: string[] = [];
for (let cuts = 0; cuts < 2 ** (code.length - 1); cuts++) {
  const spaced = [...code].map((digit, i) => (Math.floor(cuts / 2 ** i) % 2 === 1 ? `${digit} ` : digit));
  const pieces = spaced.join("").split(" ");
  if (pieces.every((piece) => piece[0] !== "0" && Number(piece) <= 26)) {
    words.push(String.fromCharCode(...pieces.map((piece) => 64 + Number(piece))));
  }
}
console.log([...words.sort(), words.length].join("\n"));
