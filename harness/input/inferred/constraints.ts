import { groupBy, unique } from "../../model/collections.ts";
import { remembered } from "../../model/lazy.ts";
import { sizeOf } from "./draft.ts";
import { fieldValue, type Parse, slotOf } from "./format.ts";
import { type Cell, cellsOf, isInteger, tokenAt } from "./text.ts";

/**
 * What a generator's inputs have in common, for when there is no validator: the range of every slot
 * and length, and each of a set of plain relations that holds in all of them.
 */
export class InferredConstraints {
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
  for (const cells of groupBy(cellsOf(lines), (cell) => slotOf(parse, cell)))
    observeSlot(parse, cells, observer);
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

function observeSlot(parse: Parse, cells: Cell[], observer: Observer): void {
  const { lines, roles } = parse;
  const [slot, role] = [slotOf(parse, cells[0]), roles[cells[0][0]]];
  const isNumber = (cell: Cell): boolean => isInteger(tokenAt(lines, cell)) && !role?.rule.width;
  for (const word of unique(cells.filter((cell) => !isNumber(cell)).map((cell) => tokenAt(lines, cell)))) {
    observer.measure(`length of ${slot}`, word.length);
    for (const letter of unique(word)) observer.letter(`${slot} ${letter}`);
    if (/^-?\d*\.\d+$/.test(word)) observer.measure(slot, Number(word));
  }

  const numbers = cells.filter(isNumber);
  const values = numbers.map((cell) => Number(tokenAt(lines, cell)));
  for (const value of unique(values)) observer.measure(slot, value);
  for (const [name, holds] of Object.entries(traits))
    observer.relation(`${slot} is ${name}`, values.every(holds));
  for (const field of [...(role?.scope.keys() ?? [])].filter((each) => each !== slot)) {
    const others = numbers.map(([line]) => fieldValue({ lines, scope: roles[line].scope }, field));
    if (!others.some(Number.isNaN)) observeOrder(`${slot} and ${field}`, values, others, observer);
  }
}

const traits: Record<string, (value: number) => boolean> = {
  odd: (value) => value % 2 !== 0,
  even: (value) => value % 2 === 0,
  "not 0": (value) => value !== 0,
};

function observeOrder<T>(name: string, ones: T[], others: T[], { relation }: Observer): void {
  relation(
    `${name} <=`,
    ones.every((one, at) => one <= others[at]),
  );
  relation(
    `${name} >=`,
    ones.every((one, at) => one >= others[at]),
  );
  relation(
    `${name} differ`,
    ones.every((one, at) => one !== others[at]),
  );
}

function observeList(name: string, tokens: string[], observer: Observer): void {
  observer.relation(`${name} are distinct`, unique(tokens).length === tokens.length);
  const values = tokens.map((token) => (isInteger(token) ? Number(token) : token));
  observeOrder(`neighbours in ${name}`, values.slice(0, -1), values.slice(1), observer);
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
