import { range, sum, unique } from "../../model/collections.ts";
import {
  type Count,
  type Field,
  type Format,
  fieldValue,
  type Position,
  parse,
  type Rule,
  readBlocks,
  readRule,
  rowCount,
} from "./format.ts";
import type { Lines } from "./text.ts";

/**
 * Finds the format that explains the examples most cheaply. Each rule has a small price, and so has
 * each length in the examples that no number accounts for, so a count that really predicts
 * something always pays for itself. The search is depth first, and bounded in the lines it reads.
 */
export function inferFormat(examples: Lines[]): Format {
  const anything: Format = { head: [{ id: 0, fields: 0, tail: "any", rows: "rest" }] };
  const search = new Search(anything);
  // Short formats first: they are the commonest, and their price bounds the search for long ones.
  for (const mostRules of [2, 4, 8]) search.explore(examples, mostRules);
  return withWidths(search.best, examples);
}

interface Prefix {
  rules: Rule[];
  positions: Position[];
  price: number;
}

type Priced<T> = readonly [T, number];

const mostFields = 6;
const unexplainedPrice = 2;
const scalings: Priced<Omit<Count, "field">>[] = [
  [{ factor: 1, offset: 0 }, 0],
  [{ factor: 1, offset: -1 }, 0.4],
  [{ factor: 1, offset: 1 }, 0.6],
  [{ factor: 2, offset: 0 }, 0.6],
];

class Search {
  best: Format;
  private bestPrice = Infinity;
  private linesLeft = 0;

  constructor(fallback: Format) {
    this.best = fallback;
  }

  explore(examples: Lines[], mostRules: number): void {
    this.linesLeft = 100_000 + 20 * sum(examples.map((lines) => lines.length));
    const start = {
      rules: [],
      positions: examples.map((lines) => ({ lines, at: 0, scope: new Map() })),
      price: 0,
    };
    for (const head of this.extensions(start, mostRules, true)) {
      if (head.positions.every(({ lines, at }) => at === lines.length))
        this.offer({ head: head.rules }, head.price);
      else if (head.rules.length <= 2 && !head.rules.some((rule) => rule.rows))
        this.exploreBlocks(head, mostRules);
    }
  }

  /** A block's rules are guessed from the first block of each example, then tried on all the rest. */
  private exploreBlocks(head: Prefix, mostRules: number): void {
    const lastLines = unique(head.positions.map(({ lines }) => lines.at(-1)?.join(" ")));
    const mayEndWithMarker =
      lastLines.length === 1 && /^(?:(?:0|-1) ?)+$|^\D{1,12}$/.test(lastLines[0] ?? "");
    for (const whole of this.extensions({ ...head, price: head.price + 1 }, Math.min(mostRules, 6), false)) {
      const body = whole.rules.slice(head.rules.length);
      for (const endsWithMarker of body.length === 0 ? [] : mayEndWithMarker ? [true, false] : [false]) {
        const counts: number[] = [];
        const fits = head.positions.every((position) => {
          this.linesLeft -= Math.min(100, position.lines.length);
          const blocks = readBlocks(body, position, endsWithMarker);
          return blocks && counts.push(blocks.length);
        });
        if (!fits) continue;
        const count = fieldsIn(head.positions).find((field) =>
          head.positions.every((position, index) => fieldValue(position, field) === counts[index]),
        );
        const loose = body.filter((rule) => rule.tail === "any").length * (sum(counts) - counts.length);
        const unexplained = loose + (count || endsWithMarker ? 0 : counts.length);
        const blocks = { body, count, endsWithMarker };
        this.offer({ head: head.rules, blocks }, whole.price + unexplained * unexplainedPrice);
      }
    }
  }

  private offer(format: Format, price: number): void {
    if (price < this.bestPrice) [this.best, this.bestPrice] = [format, price];
  }

  /** `prefix`, and every longer one that fits all the examples and could still be the cheapest. */
  private *extensions(prefix: Prefix, mostRules: number, mayRunToEnd: boolean): Generator<Prefix> {
    if (prefix.price >= this.bestPrice || this.linesLeft < 0) return;
    yield prefix;
    if (prefix.rules.length >= mostRules) return;
    for (const [rule, price] of this.nextRules(prefix, mayRunToEnd).sort((a, b) => a[1] - b[1])) {
      const positions = prefix.positions.flatMap((position) => readRule(rule, position) ?? []);
      if (positions.length < prefix.positions.length) continue;
      yield* this.extensions(
        { rules: [...prefix.rules, rule], positions, price: prefix.price + price },
        mostRules,
        mayRunToEnd,
      );
    }
  }

  private nextRules({ rules, positions }: Prefix, mayRunToEnd: boolean): Priced<Rule>[] {
    const id = rules.length;
    const open = mayRunToEnd ? (["rest", "all but the last"] as const) : [];
    const rowChoices: Priced<NonNullable<Rule["rows"]>>[] = [
      ...countsOver(fieldsIn(positions)),
      ...open.map((rows) => [rows, (positions.length + 0.5) * unexplainedPrice] as const),
    ];
    const runs = rowChoices.flatMap(([rows, price]) => {
      const lengths = positions.map((position) => rowCount(rows, position) ?? Number.NaN);
      if (!(sum(lengths) > 0)) return [];
      const each = positions.flatMap((from, index) =>
        range(lengths[index]).map((row) => ({ ...from, at: from.at + row })),
      );
      return this.lineRules(id, each).map(
        ([rule, own]): Priced<Rule> => [{ ...rule, rows }, own + price + 0.1],
      );
    });
    return [...this.lineRules(id, positions), ...runs];
  }

  /** The rules that fit the line at every one of the positions. */
  private lineRules(id: number, positions: Position[]): Priced<Rule>[] {
    this.linesLeft -= positions.length;
    if (positions.some(({ lines, at }) => at >= lines.length)) return [];
    const widths = unique(positions.map(({ lines, at }) => lines[at].length));
    const counted = range(4).flatMap((fields) =>
      countsOver(fields === 0 ? fieldsIn(positions) : range(fields).map((index) => `${id}.${index}`))
        .map(([tail, price]): Priced<Rule> => [{ id, fields, tail }, 1 + price + 0.7 * fields])
        .filter(([rule]) => positions.every((position) => readRule(rule, position))),
    );
    if (widths.length > 1) {
      const loose: Priced<Rule> = [{ id, fields: 0, tail: "any" }, 1 + positions.length * unexplainedPrice];
      return counted.length > 0 ? counted : [loose];
    }
    const [width] = widths;
    const fixed: Rule = width <= mostFields ? { id, fields: width } : { id, fields: 0, tail: "any" };
    // A width that is the same on many lines is better explained as fixed than by a count.
    const price = positions.length > 2 && width <= mostFields ? 0.9 : 0.6 + 0.25 * Math.min(width, 8);
    return [[fixed, price], ...counted];
  }
}

/** The latest fields that hold a possible count in every example. */
function fieldsIn(positions: Position[]): Field[] {
  return [...positions[0].scope.keys()]
    .filter((field) => positions.every((position) => fieldValue(position, field) >= 0))
    .slice(-8);
}

function countsOver(fields: Field[]): Priced<Count>[] {
  return fields.flatMap((field) =>
    scalings.map(([scaling, price]): Priced<Count> => [{ field, ...scaling }, price]),
  );
}

/** Binds each rule whose tokens are always as long as some field says: strings, and rows of a grid. */
function withWidths(format: Format, examples: Lines[]): Format {
  const parses = examples.flatMap((lines) => parse(format, lines) ?? []);
  const bind = (rule: Rule): Rule => {
    const uses = parses.flatMap(({ lines, roles }) =>
      roles.flatMap((role, at) => (role.rule === rule ? [{ lines, at, scope: role.scope }] : [])),
    );
    if (!uses.some(({ lines, at }) => lines[at][0]?.length > 1)) return rule;
    const fitting = fieldsIn(uses).filter(
      (field) =>
        !field.startsWith(`${rule.id}.`) &&
        uses.every((use) => use.lines[use.at].every((token) => token.length === fieldValue(use, field))),
    );
    // In a square example both numbers fit; the one that counts the rows is the less likely.
    const rowsField = typeof rule.rows === "object" ? rule.rows.field : undefined;
    return { ...rule, width: fitting.find((field) => field !== rowsField) ?? fitting[0] };
  };
  const { head, blocks } = format;
  return { head: head.map(bind), blocks: blocks && { ...blocks, body: blocks.body.map(bind) } };
}
