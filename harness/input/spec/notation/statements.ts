/** Reads one line of the constraints, as it is written. */
import { type Relation, SpecError } from "../types.ts";
import { keyOf, parseList, type Term, wholeTerm } from "./terms.ts";
import { Cursor, type Token, tokensOf } from "./tokens.ts";

export interface Pair {
  left: Term;
  relation: Relation;
  right: Term;
}

export type Statement =
  | { kind: "pattern"; words: Term[]; pattern: Token }
  | { kind: "call"; name: string; args: Term[]; term: Term }
  /** `order` has the first group of a chain with dots, and the relations that lead on from each. */
  | { kind: "pairs"; pairs: Pair[]; guards: Pair[]; order?: { names: Term[]; relations: Relation[] } };

type Name = Extract<Term, { kind: "name" }>;

const relations = ["<", "<=", "=", "!=", ">=", ">"];

export function parseStatement(text: string, line: number): Statement {
  const cursor = new Cursor(tokensOf(text, line, true));
  const first = parseList(cursor);
  if (cursor.peek().kind === "pattern") return { kind: "pattern", words: first, pattern: cursor.peek() };
  const [term] = first;
  if (cursor.peek().kind === "end" && first.length === 1 && term.kind === "call") {
    return { kind: "call", name: term.name, args: term.args, term };
  }
  const chain = parseChain(cursor, first);
  const guards: Pair[] = [];
  if (cursor.accept("(")) {
    guards.push(...parseChain(cursor, parseList(cursor)).pairs);
    cursor.expect(")");
  }
  if (cursor.peek().kind !== "end") throw cursor.unexpected("a relation such as <=, or start a new line");
  return { kind: "pairs", guards, ...chain };
}

/** A list in the middle of a chain, as in `1 <= N, Q <= 10`, is compared item by item. */
function parseChain(
  cursor: Cursor,
  first: Term[],
): Omit<Extract<Statement, { kind: "pairs" }>, "kind" | "guards"> {
  const [links, between]: [(Term[] | Token)[], Relation[]] = [[first], []];
  if (!cursor.sees(...relations))
    throw cursor.unexpected("a relation such as <= (or start a comment with #)");
  while (cursor.sees(...relations)) {
    between.push(cursor.next().text as Relation);
    links.push(cursor.sees("...") ? cursor.next() : parseList(cursor));
  }
  const pairs = between.flatMap((relation, at) => {
    const [lefts, rights] = [links[at], links[at + 1]];
    if (!Array.isArray(lefts) || !Array.isArray(rights)) return [];
    return lefts.flatMap((left) => rights.map((right) => ({ left, relation, right })));
  });
  if (pairs.length > 200) throw new SpecError("A line may make 200 comparisons. Split it.", first[0].place);
  const dots = links.findIndex((link) => !Array.isArray(link));
  return dots < 0 ? { pairs } : orderOf(links, between, dots, pairs);
}

/** `0 <= X_1 < ... < X_N <= 9` says what `X_i < X_{i+1}` does, and bounds every X. */
function orderOf(
  links: (Term[] | Token)[],
  between: Relation[],
  dots: number,
  pairs: Pair[],
): ReturnType<typeof parseChain> {
  const place = links[dots] as Token;
  const nameAt = (at: number): Name | undefined => {
    const link = links[at];
    return Array.isArray(link) && link.length === 1 && link[0].kind === "name" && link[0].indices.length > 0
      ? link[0]
      : undefined;
  };
  let [start, end] = [dots, dots];
  while (nameAt(start - 1)) start--;
  while (nameAt(end + 1)) end++;
  const leading = links.slice(start, dots).map((_, step) => nameAt(start + step) as Name);
  const names = leading.filter(({ indices }) => keyOf(indices.at(-1)) === keyOf(leading[0].indices.at(-1)));
  const steps = between.slice(start, start + names.length);
  const isOneWay = steps.every((relation) => relation[0] === steps[0][0] && "<>".includes(relation[0]));
  if (names.length === 0 || nameAt(end)?.name !== names.at(-1)?.name || !isOneWay) {
    throw new SpecError("Write an order as X_1 < ... < X_N, with the same variable on both sides.", place);
  }

  const index = (name: string): Term => ({ kind: "name", name, indices: [], place });
  const next: Term = { kind: "operation", operator: "+", args: [index("#i"), wholeTerm(1n, place)], place };
  const at = (name: Name, last: Term): Term => ({ ...name, indices: name.indices.with(-1, last) });
  const neighbours = names.map((name, step): Pair => {
    const right = step + 1 < names.length ? at(names[step + 1], index("#i")) : at(names[0], next);
    return { left: at(name, index("#i")), relation: steps[step], right };
  });
  const widened = (relation: Relation): Relation[] =>
    relation === "=" ? [`${steps[0][0]}=` as Relation] : relation[0] === steps[0][0] ? [relation] : [];
  const [firstName, lastName] = [nameAt(start), nameAt(end)];
  const bounds = pairs.flatMap(({ left, relation, right }) =>
    widened(relation).flatMap((wide) =>
      names.flatMap((name): Pair[] => {
        if (right === firstName) return [{ left, relation: wide, right: at(name, index("#i")) }];
        return left === lastName ? [{ left: at(name, index("#i")), relation: wide, right }] : [];
      }),
    ),
  );
  const isInner = ({ left, right }: Pair): boolean =>
    [left, right].every((term) =>
      links
        .slice(start, end + 1)
        .flat()
        .includes(term),
    );
  return {
    pairs: [...pairs.filter((pair) => !isInner(pair)), ...neighbours, ...bounds],
    order: { names, relations: steps },
  };
}
