import { remembered } from "../../model/lazy.ts";
import { type Cell, isInteger, type Lines, type Span } from "./text.ts";

/** The grammar of a problem's inputs: some rules, then perhaps a block that repeats to the end. */
export interface Format {
  head: Rule[];
  blocks?: { body: Rule[]; count?: Field; endsWithMarker: boolean };
}

/** One line, or with `rows` a run of like lines. */
export interface Rule {
  /** Unique in its format. */
  id: number;
  /** How many tokens come first, each with a meaning of its own. */
  fields: number;
  /** How many like tokens follow them. */
  tail?: Count | "any";
  rows?: Count | "rest" | "all but the last";
  /** The field that gives the length of each token of this line. */
  width?: Field;
}

/** Names a field: `<rule id>.<index>`. */
export type Field = string;

/** `factor × field + offset`. */
export interface Count {
  field: Field;
  factor: number;
  offset: number;
}

export type Scope = ReadonlyMap<Field, Cell>;

/** Something whose size a number in the input may state. */
export type Part = { offset: number; factor: number } & (
  | { kind: "tokens"; line: number; start: number }
  | { kind: "characters"; line: number }
  | { kind: "rows"; rows: Span[] }
);

/** The parts that grow and shrink together, with the number that counts them if there is one. */
export interface Dimension {
  counter?: Cell;
  parts: Part[];
}

/** An input read by a format. */
export interface Parse {
  lines: Lines;
  /** For each line but a closing marker: its rule, and the fields that it can see. */
  roles: { rule: Rule; scope: Scope }[];
  dimensions: Dimension[];
}

/** A place in an input, and the fields read so far. */
export interface Position {
  lines: Lines;
  at: number;
  scope: Scope;
}

interface Recorder {
  line(rule: Rule, scope: Scope): void;
  part(counter: Cell | undefined, part: Part): void;
}

const plain = { factor: 1, offset: 0 };

export function parse(format: Format, lines: Lines): Parse | undefined {
  const roles: Parse["roles"] = [];
  const dimensions = new Map<unknown, Dimension>();
  const recorder: Recorder = {
    line: (rule, scope) => roles.push({ rule, scope }),
    part: (counter, part) =>
      remembered(dimensions, counter ?? part, () => ({ counter, parts: [] })).parts.push(part),
  };
  const afterHead = readRules(format.head, { lines, at: 0, scope: new Map() }, recorder);
  if (!afterHead) return undefined;
  if (format.blocks) {
    const { body, count, endsWithMarker } = format.blocks;
    const rows = readBlocks(body, afterHead, endsWithMarker, recorder);
    if (!rows || (count && fieldValue(afterHead, count) !== rows.length)) return undefined;
    recorder.part(count ? afterHead.scope.get(count) : undefined, { kind: "rows", rows, ...plain });
  } else if (afterHead.at !== lines.length) {
    return undefined;
  }
  return { lines, roles, dimensions: [...dimensions.values()] };
}

export function readBlocks(
  body: Rule[],
  from: Position,
  endsWithMarker: boolean,
  recorder?: Recorder,
): Span[] | undefined {
  const end = from.lines.length - Number(endsWithMarker);
  const blocks: Span[] = [];
  for (let at = from.at; at !== end; ) {
    const next = readRules(body, { ...from, at }, recorder);
    if (!next || next.at === at || next.at > end) return undefined;
    blocks.push([at, next.at]);
    at = next.at;
  }
  return blocks;
}

function readRules(rules: Rule[], from: Position, recorder?: Recorder): Position | undefined {
  return rules.reduce<Position | undefined>(
    (position, rule) => position && readRule(rule, position, recorder),
    from,
  );
}

export function readRule(rule: Rule, from: Position, recorder?: Recorder): Position | undefined {
  if (!rule.rows) return readLine(rule, from, recorder);
  const length = rowCount(rule.rows, from);
  if (length === undefined) return undefined;
  const rows: Span[] = [];
  for (let at = from.at; at < from.at + length; at++) {
    if (!readLine(rule, { ...from, at }, recorder)) return undefined;
    if (recorder) rows.push([at, at + 1]);
  }
  const count = typeof rule.rows === "string" ? undefined : rule.rows;
  recorder?.part(count && from.scope.get(count.field), { kind: "rows", rows, ...(count ?? plain) });
  return { ...from, at: from.at + length };
}

export function rowCount(rows: NonNullable<Rule["rows"]>, from: Position): number | undefined {
  const left = from.lines.length - from.at;
  const length = rows === "rest" ? left : rows === "all but the last" ? left - 1 : countOf(from, rows);
  return length >= 0 && length <= left ? length : undefined;
}

function readLine(rule: Rule, from: Position, recorder?: Recorder): Position | undefined {
  const { lines, at } = from;
  const tokens = lines[at];
  if (!tokens || tokens.length < rule.fields || (!rule.tail && tokens.length > rule.fields)) return undefined;
  const scope = rule.fields === 0 ? from.scope : new Map(from.scope);
  for (let index = 0; index < rule.fields; index++)
    (scope as Map<Field, Cell>).set(`${rule.id}.${index}`, [at, index]);
  const next = { lines, at: at + 1, scope };

  const count = rule.tail === "any" ? undefined : rule.tail;
  if (count && countOf(next, count) !== tokens.length - rule.fields) return undefined;
  const { width } = rule;
  if (width && tokens.some((token) => token.length !== fieldValue(from, width))) return undefined;
  recorder?.line(rule, scope);
  if (rule.tail) {
    recorder?.part(count && scope.get(count.field), {
      kind: "tokens",
      line: at,
      start: rule.fields,
      ...(count ?? plain),
    });
  }
  if (width) recorder?.part(scope.get(width), { kind: "characters", line: at, ...plain });
  return next;
}

/** NaN if the field is not a whole number. */
export function fieldValue({ lines, scope }: Pick<Position, "lines" | "scope">, field: Field): number {
  const cell = scope.get(field);
  const token = cell && lines[cell[0]][cell[1]];
  return isInteger(token) ? Number(token) : Number.NaN;
}

function countOf(position: Position, { field, factor, offset }: Count): number {
  return factor * fieldValue(position, field) + offset;
}

/** Names the tokens that play one part in every input: a field, or all of a rule's tails. */
export function slotOf({ roles }: Parse, [line, index]: Cell): string {
  const rule = roles[line]?.rule;
  if (!rule) return `marker.${index}`;
  return `${rule.id}.${index < rule.fields ? index : "tail"}`;
}
