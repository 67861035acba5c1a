import { unique } from "../../model/collections.ts";
import { cutDimension, Draft, sizeOf } from "./draft.ts";
import type { Parse } from "./format.ts";
import type { Edit } from "./pass.ts";
import { numberSlots } from "./slots.ts";
import {
  cellsOf,
  doublings,
  isInteger,
  type Lines,
  replaced,
  type Span,
  spans,
  tokenAt,
  without,
} from "./text.ts";

/** Removes items from lists, rows, grids and blocks, and mends their counts. */
export function* removeItems(parse: Parse, effort: number): Generator<Edit> {
  const sized = parse.dimensions
    .map((dimension) => ({ dimension, size: sizeOf(parse, dimension) }))
    .sort((a, b) => (a.dimension.counter?.[0] ?? -1) - (b.dimension.counter?.[0] ?? -1));
  const longest = sized.reduce((most, { size }) => Math.max(most, size), 0);
  for (const pieces of doublings(effort, longest)) {
    for (const { dimension, size } of sized) {
      for (const span of spans(size, pieces)) yield () => cutDimension(parse, dimension, span).lines();
    }
  }
}

/** Shortens two dimensions at once, for a grid that must stay square or a count that bounds another. */
export function* removeTogether(parse: Parse): Generator<Edit> {
  const counted = parse.dimensions.filter(({ counter }) => counter).slice(0, 4);
  for (const [index, one] of counted.entries()) {
    for (const other of counted.slice(index + 1)) {
      const ends = (size: number): Span[] => [
        [size >> 1, size],
        [0, size >> 1],
        [size - 1, size],
        [0, 1],
      ];
      const [first, second] = [sizeOf(parse, one), sizeOf(parse, other)];
      if (first === 0 || second === 0) continue;
      for (const span of ends(first)) {
        for (const otherSpan of ends(second)) {
          yield () => cutDimension(parse, other, otherSpan, cutDimension(parse, one, span)).lines();
        }
      }
    }
  }
}

/** Fewer values, but each as large as may be: an overflow may need only two. */
export function* concentrate(parse: Parse): Generator<Edit> {
  const { lines } = parse;
  for (const slot of numberSlots(parse).filter((cells) => cells.length > 1)) {
    const largest = slot
      .map((cell) => tokenAt(lines, cell))
      .reduce((a, b) => (BigInt(b) > BigInt(a) ? b : a));
    for (const dimension of parse.dimensions.slice(0, 4)) {
      const size = sizeOf(parse, dimension);
      for (const kept of unique([1, 2, 3, size >> 1, size - 1]).filter((each) => each > 0 && each < size)) {
        for (const value of [largest, largest.replace(/\d/g, "9")]) {
          yield () => {
            const draft = new Draft(parse);
            for (const cell of slot) draft.set(cell, value);
            return cutDimension(parse, dimension, [kept, size], draft).lines();
          };
        }
      }
    }
  }
}

/**
 * Removes lines, tokens or characters wherever they are, alone and with each number that might have
 * counted them. This is for structure that the format missed, and relies on a validator.
 */
export function* removeBlindly({ lines }: Parse, effort: number): Generator<Edit> {
  const numbers = cellsOf(lines).filter((cell) => isInteger(tokenAt(lines, cell)));
  function* withCounts(line: number, [start, end]: Span, remove: (from: Lines) => Lines): Generator<Edit> {
    yield () => remove(lines);
    const earlier = numbers.filter(
      ([at, index]) => at <= line && index < 4 && Number(lines[at][index]) >= end - start,
    );
    for (const cell of unique([...earlier.slice(0, 3), ...earlier.slice(-3)])) {
      for (const amount of unique([end - start, 1])) {
        yield () => remove(replaced(lines, [cell], (token) => String(BigInt(token) - BigInt(amount))));
      }
    }
  }

  const shortRuns = [2, 3].flatMap((size) => lines.slice(0, effort).map((_, at): Span => [at, at + size]));
  for (const span of [
    ...[...doublings(effort, lines.length)].flatMap((n) => [...spans(lines.length, n)]),
    ...shortRuns,
  ]) {
    yield* withCounts(span[0] - 1, span, (from) => without(from, span));
  }
  for (const [line, tokens] of lines.slice(0, effort).entries()) {
    const isWord = tokens.length === 1;
    const length = isWord ? tokens[0].length : tokens.length;
    const cut = (row: string[], span: Span): string[] =>
      isWord ? [without([...row[0]], span).join("")] : without(row, span);
    const isAlike = (row: string[], at: number): boolean =>
      at >= line && row.length === tokens.length && (!isWord || row[0].length === length);
    for (const span of [...doublings(effort, length)]
      .slice(1)
      .flatMap((pieces) => [...spans(length, pieces)])) {
      yield* withCounts(line, span, (from) => from.with(line, cut(from[line], span)));
      yield* withCounts(line - 1, span, (from) =>
        from.map((row, at) => (isAlike(row, at) ? cut(row, span) : row)),
      );
    }
  }
}
