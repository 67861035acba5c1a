/** An input as lines of tokens. */
export type Lines = string[][];

/** A token's place. */
export type Cell = readonly [line: number, index: number];

/** How a problem's inputs are split into tokens and joined again. */
export interface Layout {
  split(text: string): Lines;
  join(lines: Lines): string;
}

export function layoutOf(example: string): Layout {
  // Where blanks are doubled or lead a line they may be data, so the line stays in one piece.
  const blanksAreData = /^ +\S|\S {2,}\S/m.test(example);
  const ending = example.endsWith("\n") ? "\n" : "";
  return {
    split: (text) =>
      (text === "" ? [] : text.replace(/\n$/, "").split("\n")).map((line) =>
        blanksAreData ? [line] : (line.match(/[^ \r]+/g) ?? []),
      ),
    join: (lines) => (lines.length === 0 ? "" : lines.map((line) => line.join(" ")).join("\n") + ending),
  };
}

/** Shorter, or as long and earlier in order. Every step of shrinking goes down this order, so it ends. */
export function isSmaller(text: string, than: string): boolean {
  return text.length < than.length || (text.length === than.length && text < than);
}

/** Written as a number would be: "007" is a string of digits. */
export function isInteger(token: string | undefined): token is string {
  return token !== undefined && /^(?:0|-?[1-9]\d{0,19})$/.test(token);
}

export function cellsOf(lines: Lines): Cell[] {
  // Not flatMap, which is several times slower on a long input.
  const cells: Cell[] = [];
  for (const [line, tokens] of lines.entries()) for (const index of tokens.keys()) cells.push([line, index]);
  return cells;
}

export function tokenAt(lines: Lines, [line, index]: Cell): string {
  return lines[line][index];
}

export function replaced(lines: Lines, cells: Cell[], change: (token: string) => string): Lines {
  const copy = [...lines];
  for (const [line, index] of cells) {
    if (copy[line] === lines[line]) copy[line] = [...lines[line]];
    copy[line][index] = change(lines[line][index]);
  }
  return copy;
}

export type Span = readonly [start: number, end: number];

/** `length` items cut into about `pieces` spans. Nothing once a coarser cut has reached single items. */
export function* spans(length: number, pieces: number): Generator<Span> {
  if (length === 0 || pieces >= 2 * length) return;
  const size = Math.ceil(length / pieces);
  for (let end = length; end > 0; end -= size) yield [Math.max(0, end - size), end];
}

/** 1, 2, 4 … up to `most`, and no finer than `length` items can be cut. */
export function* doublings(most: number, length: number): Generator<number> {
  for (let pieces = 1; pieces <= most && pieces < 2 * length; pieces *= 2) yield pieces;
}

export function without<T>(items: readonly T[], [start, end]: Span): T[] {
  return [...items.slice(0, start), ...items.slice(end)];
}
