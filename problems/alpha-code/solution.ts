// Depth first, one digit before two, is dictionary order. Counts prune the dead ends, and the last
// letters of the words are printed from reusable blocks of lines.
// O(output) time, O(1) space.
import { readFileSync, writeSync } from "node:fs";

const BLOCK_LINES = 2000;

/** Every ending from one place in the code, each on a line after room for a beginning of one length. */
interface Block {
  bytes: Buffer;
  lineStarts: Int32Array;
  beginning: string;
}

/** The letters that can start at `place`, in order, each with the place after it. */
function steps(code: string, place: number): [letter: string, next: number][] {
  if (code[place] === "0") return [];
  return [place + 1, place + 2]
    .filter((next) => next <= code.length && Number(code.slice(place, next)) <= 26)
    .map((next) => [String.fromCharCode(64 + Number(code.slice(place, next))), next]);
}

function printDecodings(code: string): void {
  const ways: number[] = [];
  const live: [letter: string, next: number][][] = [];
  ways[code.length] = 1;
  for (let place = code.length - 1; place >= 0; place--) {
    live[place] = steps(code, place).filter(([, next]) => ways[next] > 0);
    ways[place] = live[place].reduce((total, [, next]) => total + ways[next], 0);
  }

  const known: string[][] = [];
  known[code.length] = [""];
  const endings = (place: number): string[] => {
    known[place] ??= live[place].flatMap(([letter, next]) => endings(next).map((rest) => letter + rest));
    return known[place];
  };

  const blocks = new Map<string, Block>();
  const visit = (place: number, beginning: string): void => {
    if (ways[place] > BLOCK_LINES) {
      for (const [letter, next] of live[place]) visit(next, beginning + letter);
      return;
    }
    const key = `${place} ${beginning.length}`;
    const block = blocks.get(key) ?? layOut(beginning, endings(place));
    blocks.set(key, block);
    begin(block, beginning);
    write(block.bytes);
  };
  visit(0, "");
  write(Buffer.from(`${ways[0]}\n`));
}

function layOut(beginning: string, endings: string[]): Block {
  const lineStarts = new Int32Array(endings.length);
  for (let line = 1; line < endings.length; line++) {
    lineStarts[line] = lineStarts[line - 1] + beginning.length + endings[line - 1].length + 1;
  }
  const text = endings.length > 0 ? `${beginning}${endings.join(`\n${beginning}`)}\n` : "";
  return { bytes: Buffer.from(text, "latin1"), lineStarts, beginning };
}

/** Rewrites only the columns in which the new beginning differs from the last. */
function begin(block: Block, beginning: string): void {
  const { bytes, lineStarts } = block;
  for (let column = 0; column < beginning.length; column++) {
    if (beginning[column] === block.beginning[column]) continue;
    const letter = beginning.charCodeAt(column);
    for (let line = 0; line < lineStarts.length; line++) bytes[lineStarts[line] + column] = letter;
  }
  block.beginning = beginning;
}

/** Waits for a slow reader, where `process.stdout` would queue the output in memory. */
function write(bytes: Buffer): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(0);
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

const words = readFileSync(0, "utf8").trim().split(/\s+/);
const codes = words.includes("0") ? words.slice(0, words.indexOf("0")) : words;
if (codes.every((code) => /^[1-9]\d{0,49}$/.test(code))) {
  codes.forEach(printDecodings);
} else {
  console.error("Expected codes of 1 to 50 digits that do not start with 0.");
  process.exitCode = 1;
}
