import { groupBy, unique } from "../model/collections.ts";
import { remembered } from "../model/lazy.ts";
import { sizeOf } from "./draft.ts";
import { fieldValue, type Parse, slotOf } from "./format.ts";
import { type Cell, cellsOf, isInteger, tokenAt } from "./text.ts";

/**
 * What a generator's inputs have in common, for when there is no validator: the range of every slot
 * and length, and each of a set of plain relations that holds in all of them.
 */
export class Shapes {
  private readonly ranges = new Map<string, { least: number; most: number }>();
  private readonly letters = new Set<string>();
  private readonly relations = new Map<string, boolean>();

  constructor(examples: Parse[]) {
    for (const example of examples) {
      observe(example, {
        measure: (name, value) => {
          const range = remembered(this.ranges, name, () => ({ least: value, most: value }));
          range.least = Math.min(range.least, value);
          range.most = Math.max(range.most, value);
        },
        letter: (name) => this.letters.add(name),
        relation: (name, holds) => this.relations.set(name, holds && this.relations.get(name) !== false),
      });
    }
  }

  admits(candidate: Parse): boolean {
    let fits = true;
    observe(candidate, {
      measure: (name, value) => {
        const range = this.ranges.get(name);
        fits &&= range !== undefined && value >= range.least && value <= range.most;
      },
      letter: (name) => {
        fits &&= this.letters.has(name);
      },
      relation: (name, holds) => {
        fits &&= holds || !this.relations.get(name);
      },
    });
    return fits;
  }
}

interface Observer {
  measure(name: string, value: number): void;
  letter(name: string): void;
  relation(name: string, holds: boolean): void;
}

function observe(parse: Parse, observer: Observer): void {
  const { lines, roles } = parse;
  observer.measure("lines", lines.length);
  for (const cell of cellsOf(lines)) observeToken(parse, cell, observer);
  for (const dimension of parse.dimensions) {
    for (const part of dimension.parts) {
      const first = part.kind === "rows" ? part.rows[0]?.[0] : part.line;
      if (first === undefined) continue;
      const name = `${part.kind} of ${roles[first].rule.id}`;
      observer.measure(name, sizeOf(parse, dimension));
      if (part.kind === "tokens") observeList(name, lines[first].slice(part.start), observer);
      if (part.kind === "rows")
        observeRows(
          name,
          part.rows.map(([line]) => lines[line]),
          observer,
        );
    }
  }
}

function observeToken(parse: Parse, cell: Cell, observer: Observer): void {
  const { lines, roles } = parse;
  const [slot, token, role] = [slotOf(parse, cell), tokenAt(lines, cell), roles[cell[0]]];
  if (!isInteger(token) || role?.rule.width) {
    observer.measure(`length of ${slot}`, token.length);
    for (const letter of unique(token)) observer.letter(`${slot} ${letter}`);
    if (/^-?\d*\.\d+$/.test(token)) observer.measure(slot, Number(token));
    return;
  }
  const value = Number(token);
  observer.measure(slot, value);
  observer.relation(`${slot} is odd`, value % 2 !== 0);
  observer.relation(`${slot} is even`, value % 2 === 0);
  observer.relation(`${slot} is not 0`, value !== 0);
  for (const field of role?.scope.keys() ?? []) {
    const other = fieldValue({ lines, scope: role.scope }, field);
    if (field !== slot && !Number.isNaN(other)) observeOrder(`${slot} and ${field}`, value, other, observer);
  }
}

function observeOrder<T>(name: string, one: T, other: T, { relation }: Observer): void {
  relation(`${name} <=`, one <= other);
  relation(`${name} >=`, one >= other);
  relation(`${name} differ`, one !== other);
}

function observeList(name: string, tokens: string[], observer: Observer): void {
  observer.relation(`${name} are distinct`, unique(tokens).length === tokens.length);
  const values = tokens.map((token) => (isInteger(token) ? Number(token) : token));
  for (let at = 1; at < values.length; at++)
    observeOrder(`neighbours in ${name}`, values[at - 1], values[at], observer);
}

function observeRows(name: string, rows: string[][], observer: Observer): void {
  observer.relation(`${name} are alike`, groupBy(rows, (row) => row.length).length === 1);
  observer.relation(`${name} are as wide`, groupBy(rows, (row) => row.join("").length).length === 1);
  observer.relation(
    `${name} are symmetric`,
    rows.every((row, i) => row.every((token, j) => rows[j]?.[i] === token)),
  );
  for (const column of [0, 1, 2])
    observeList(
      `column ${column} of ${name}`,
      rows.flatMap((row) => row[column] ?? []),
      observer,
    );

  const pairs = rows.filter((row) => row.length >= 2).map((row) => row.slice(0, 2).sort());
  observer.relation(`${name} are distinct pairs`, unique(pairs.map(String)).length === pairs.length);
  const leaders = new Map<string, string>();
  const leaderOf = (vertex: string): string => {
    let leader = vertex;
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
    if (leader !== vertex) leaders.set(vertex, leader);
    return leader;
  };
  for (const pair of pairs) {
    const [one, other] = pair.map(leaderOf);
    if (one !== other) leaders.set(one, other);
  }
  observer.relation(`${name} have no cycle`, leaders.size === pairs.length);
  observer.relation(`${name} are connected`, leaders.size >= unique(pairs.flat()).length - 1);
}
