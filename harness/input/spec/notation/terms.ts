/** Expressions as they are written, before their names mean anything. */
import { type Operator, type Place, SpecError, specLimits } from "../types.ts";
import type { Cursor, Token } from "./tokens.ts";

export type Term = { place: Place } & (
  | { kind: "number"; value: bigint; places: number }
  | { kind: "name"; name: string; indices: Term[] }
  | { kind: "text"; text: string }
  | { kind: "operation"; operator: Operator; args: Term[] }
  | { kind: "call"; name: string; args: Term[] }
);

export const functions: string[] = [
  ...["min", "max", "abs", "len", "sum", "count", "decimals"],
  ...["distinct", "permutation", "tree", "connected", "simple", "acyclic"],
];

const closers: Record<string, string> = { "(": ")", "{": "}" };

export function wholeTerm(value: bigint, place: Place): Term {
  return { kind: "number", value, places: 0, place };
}

function parseTerm(cursor: Cursor, depth = 0): Term {
  if (depth > specLimits.nesting) {
    throw new SpecError(
      `Brackets are nested more than ${specLimits.nesting} deep, the limit. Use fewer.`,
      cursor.peek(),
    );
  }
  return chain(
    cursor,
    () => cursor.accept("+", "-"),
    () => product(cursor, depth),
  );
}

/** Joined from the left. A long chain is as deep a tree as brackets would make. */
function chain(cursor: Cursor, nextOperator: () => string | undefined, operand: () => Term): Term {
  let term = operand();
  for (let operator = nextOperator(), length = 0; operator; operator = nextOperator()) {
    if (++length > 50) throw new SpecError("An expression may have 50 terms. Use fewer.", cursor.peek());
    term = { kind: "operation", operator: operator as Operator, args: [term, operand()], place: term.place };
  }
  return term;
}

function product(cursor: Cursor, depth: number): Term {
  // As in 2N and N(N-1).
  const isImplied = (): boolean =>
    !cursor.peek().isSpaced && (cursor.peek().kind === "name" || cursor.sees("("));
  return chain(
    cursor,
    () => cursor.accept("*", "/", "%") ?? (isImplied() ? "*" : undefined),
    () => power(cursor, depth),
  );
}

function power(cursor: Cursor, depth: number): Term {
  const place = cursor.peek();
  if (depth > specLimits.nesting) return parseTerm(cursor, depth);
  if (cursor.accept("-"))
    return {
      kind: "operation",
      operator: "-",
      args: [wholeTerm(0n, place), power(cursor, depth + 1)],
      place,
    };
  const base = primary(cursor, depth);
  return cursor.accept("^")
    ? { kind: "operation", operator: "^", args: [base, power(cursor, depth + 1)], place }
    : base;
}

function primary(cursor: Cursor, depth: number): Term {
  const place = cursor.peek();
  const opener = cursor.accept("(", "{", "|");
  if (opener) {
    const inner = parseTerm(cursor, depth + 1);
    cursor.expect(closers[opener] ?? "|");
    return opener === "|" ? { kind: "call", name: "abs", args: [inner], place } : inner;
  }
  if (cursor.accept("frac")) {
    return {
      kind: "operation",
      operator: "/",
      args: [primary(cursor, depth + 1), primary(cursor, depth + 1)],
      place,
    };
  }
  if (cursor.accept("∑")) {
    // A sum is always of a whole run, so its limits say nothing new.
    while (cursor.accept("_", "^")) {
      if (cursor.next().text === "{") while (cursor.peek().kind !== "end" && cursor.next().text !== "}");
    }
    return { kind: "call", name: "sum", args: [product(cursor, depth + 1)], place };
  }
  if (place.kind === "number") return numberOf(cursor.next());
  if (place.kind === "text") return { kind: "text", text: cursor.next().text, place };
  if (place.kind !== "name") throw cursor.unexpected("a number or a name");
  if (!functions.includes(place.text) || cursor.peek(1).text !== "(") return parseName(cursor, depth);
  cursor.next();
  cursor.next();
  const args = parseList(cursor, depth + 1);
  cursor.expect(")");
  return { kind: "call", name: place.text, args, place };
}

export function parseList(cursor: Cursor, depth = 0): Term[] {
  const terms = [parseTerm(cursor, depth)];
  while (cursor.accept(",")) terms.push(parseTerm(cursor, depth));
  return terms;
}

/** `A`, `A_i`, `A_{i,j}` or `A[i][j]`. */
export function parseName(cursor: Cursor, depth = 0): Extract<Term, { kind: "name" }> {
  const place = cursor.next();
  const indices: Term[] = [];
  while (cursor.sees("_") || (cursor.sees("[") && !cursor.peek().isSpaced)) {
    const closer = cursor.next().text === "[" ? "]" : cursor.accept("{") && "}";
    const single = cursor.peek();
    if (closer) {
      indices.push(...parseList(cursor, depth + 1));
      cursor.expect(closer);
    } else if (single.kind === "number" || single.kind === "name") {
      cursor.next();
      indices.push(
        single.kind === "number"
          ? numberOf(single)
          : { kind: "name", name: single.text, indices: [], place: single },
      );
    } else {
      throw cursor.unexpected("an index, as in A_i or A_{i+1},");
    }
  }
  return { kind: "name", name: place.text, indices, place };
}

function numberOf(token: Token): Term {
  const [mantissa, exponent = "0"] = token.text.split(/e/i);
  const [whole, fraction = ""] = mantissa.split(".");
  const shift = Number(exponent) - fraction.length;
  if (whole.length + Math.abs(shift) > specLimits.digits) throw tooManyDigits(token);
  const value = BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, shift));
  return { kind: "number", value, places: Math.max(0, -shift), place: token };
}

export function tooManyDigits(place: Place): SpecError {
  const mend = "Describe a longer one as a word, as in N ~ [1-9][0-9]{0,9999}.";
  return new SpecError(`A number may have ${specLimits.digits} digits. ${mend}`, place);
}

/** The same for terms that are written alike. */
export function keyOf(term: Term | undefined): string {
  return JSON.stringify(term ?? null, (key, value) =>
    key === "place" ? undefined : typeof value === "bigint" ? `${value}` : value,
  );
}
