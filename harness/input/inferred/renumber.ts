import { groupBy, range, unique } from "../../model/collections.ts";
import { Draft } from "./draft.ts";
import type { Parse, Part } from "./format.ts";
import type { Edit } from "./pass.ts";
import { numberSlots } from "./slots.ts";
import { type Cell, cellsOf, doublings, isInteger, type Lines, spans, tokenAt } from "./text.ts";

/** A number n in the input, and the tokens that seem to name one of n things: vertices, places, items. */
interface Names {
  counter: Cell;
  size: number;
  /** The first name: 0 or 1. */
  base: number;
  cells: Cell[];
  parts: Part[];
}

const mostNames = 1_000_000;

/** Removes named things, with what mentions them or by merging them into a neighbour, and renumbers the rest. */
export function* removeNames(parse: Parse, effort: number): Generator<Edit> {
  const guesses = guessNames(parse);
  for (const names of guesses) {
    const used = new Set(names.cells.map((cell) => Number(tokenAt(parse.lines, cell)) - names.base));
    const unused = range(names.size).filter((name) => !used.has(name));
    // The first and last are often special without being mentioned: "from 1 to n".
    for (const gone of [unused, unused.filter((name) => name > 0 && name < names.size - 1)]) {
      if (gone.length > 0) yield () => withoutNames(parse, names, gone, false);
    }
  }
  for (const pieces of doublings(effort, Math.max(0, ...guesses.map(({ size }) => size)))) {
    for (const names of pieces > 1 ? guesses : []) {
      for (const [start, end] of spans(names.size, pieces)) {
        const gone = (): number[] => range(end - start).map((step) => start + step);
        yield () => withoutNames(parse, names, gone(), false);
        yield () => withoutNames(parse, names, gone(), true);
      }
    }
  }
}

function guessNames(parse: Parse): Names[] {
  const { lines, roles } = parse;
  const cells = cellsOf(lines);
  const numberAt = (cell: Cell): number => Number(tokenAt(lines, cell));
  const fields = unique(
    roles
      .flatMap(({ rule, scope }) => (rule.rows ? [] : [...scope].map((entry) => entry)))
      .map(([, cell]) => cell),
  );
  const counters = fields.filter(
    (cell) => isInteger(tokenAt(lines, cell)) && numberAt(cell) > 1 && numberAt(cell) <= mostNames,
  );
  return counters.slice(0, 6).flatMap((counter) => {
    const size = numberAt(counter);
    const field = `${roles[counter[0]].rule.id}.${counter[1]}`;
    const inScope = cells.filter(
      (cell) => roles[cell[0]]?.scope.get(field) === counter && String(cell) !== String(counter),
    );
    const slots = numberSlots(parse, inScope).filter((slot) =>
      slot.every((cell) => numberAt(cell) >= 0 && numberAt(cell) <= size),
    );
    const parts = parse.dimensions.find((dimension) => dimension.counter === counter)?.parts ?? [];
    // A small weight or a query's type can look like a name, so narrower guesses are tried too.
    const choices = [
      slots,
      slots.filter(([[line, index]]) => roles[line].rule.rows && index < 2),
      slots.filter(([[line, index]]) => roles[line].rule.rows && index > 0),
      slots.filter(([[line]]) => !roles[line].rule.rows && !roles[line].rule.tail),
    ];
    return groupBy(choices, (choice) => choice.map(([first]) => first).join())
      .map(([choice]) => choice.flat())
      .filter((named) => named.length > 0)
      .map((named) => {
        const base =
          named.some((cell) => numberAt(cell) === 0) && named.every((cell) => numberAt(cell) < size) ? 0 : 1;
        return { counter, size, base, parts, cells: named.filter((cell) => numberAt(cell) >= base) };
      });
  });
}

function withoutNames(parse: Parse, names: Names, gone: number[], merges: boolean): Lines {
  const { counter, size, base, parts } = names;
  const nameAt = (cell: Cell): number => Number(tokenAt(parse.lines, cell)) - base;
  const isGone = new Set(gone);
  const byLine = groupBy(names.cells, ([line]) => line);
  const isRow = ([[line]]: Cell[]): boolean =>
    Boolean(parse.roles[line].rule.rows) && !parse.roles[line].rule.tail;
  const edges = byLine.filter((cells) => isRow(cells) && cells.length >= 2);
  const heirs = heirsOf(size, isGone, merges ? edges.map((cells) => cells.map(nameAt)) : []);

  const draft = new Draft(parse);
  for (const cell of names.cells) draft.set(cell, String(heirs[nameAt(cell)] + base));
  const ownRows = new Set(
    parts.flatMap((part) =>
      part.kind === "rows" && part.offset === 0 ? part.rows.map(([line]) => line) : [],
    ),
  );
  const seen = new Set<string>();
  for (const cells of byLine.filter((each) => isRow(each) && !ownRows.has(each[0][0]))) {
    const renamed = cells.map((cell) => draft.get(cell));
    const key = `${parse.roles[cells[0][0]].rule.id} ${renamed.toSorted()}`;
    const isRedundant = cells.length >= 2 && (renamed[0] === renamed[1] || seen.has(key));
    const isTouched = cells.some((cell) => isGone.has(nameAt(cell)));
    if (isTouched && (!merges || isRedundant)) draft.dropLine(cells[0][0]);
    seen.add(key);
  }

  for (const part of parts) {
    const listed = part.kind === "tokens" ? (byLine.find(([[line]]) => line === part.line) ?? []) : [];
    const isPermutation = listed.length === size && unique(listed.map(nameAt)).length === size;
    const isEdgeList =
      part.kind === "rows" && part.offset !== 0 && edges.some(([[line]]) => line === part.rows[0]?.[0]);
    if (isPermutation) {
      for (const cell of listed.filter((each) => isGone.has(nameAt(each)))) draft.set(cell, undefined);
    } else if (part.kind === "characters") {
      const [word] = parse.lines[part.line];
      draft.set([part.line, 0], [...word].filter((_, at) => !isGone.has(at)).join(""));
    } else if (!isEdgeList) {
      for (const name of gone)
        draft.cut(part, [Math.max(0, name + part.offset), Math.max(0, name + part.offset) + 1]);
    }
  }
  draft.set(counter, String(size - gone.length));
  draft.recountRows(counter);
  return draft.lines();
}

/** Each name's new number. One that is gone takes a neighbour's, along the edges if any leads to one. */
function heirsOf(size: number, isGone: Set<number>, edges: number[][]): number[] {
  let kept = 0;
  const heirs = range(size).map((name) => (isGone.has(name) ? Math.max(0, kept - 1) : kept++));
  const neighbours = range(edges.length > 0 ? size : 0).map((): number[] => []);
  for (const [from, to] of edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const reached = new Set(range(neighbours.length).filter((name) => !isGone.has(name)));
  for (const name of reached) {
    for (const neighbour of neighbours[name].filter((each) => !reached.has(each))) {
      heirs[neighbour] = heirs[name];
      reached.add(neighbour);
    }
  }
  return heirs;
}
