/** Reads the part of a spec below `---`. */
import { unique } from "../../../model/collections.ts";
import { ownerOf, partsOf, readingsOf, shiftOf, variablesIn } from "../expression.ts";
import {
  type Block,
  type Comparison,
  type Constraint,
  type Expr,
  type Graph,
  type Order,
  type Place,
  type Relation,
  SpecError,
  type Variable,
} from "../types.ts";
import type { Line } from "./format.ts";
import { parsePattern } from "./pattern.ts";
import { driverOf, type Namespace, resolve, UnknownName, variableOf } from "./resolve.ts";
import { type Pair, parseStatement, type Statement } from "./statements.ts";
import type { Term } from "./terms.ts";

interface Source {
  text: string;
  place: Place;
}

/** Every divisor up to 16 goes into this, so that usual divisions are exact. */
const divisionScale = 720_720n * 10n ** 6n;

/** Also gives the variables their patterns and decimal places. */
export function parseConstraints(
  lines: Line[],
  root: Block,
  variables: Variable[],
): { constraints: Constraint[]; orders: Order[] } {
  const known = unique(variables.map(({ name }) => name));
  const blocks = (block: Block): Block[] => [block, ...block.blocks.flatMap(blocks)];
  const all = lines.map(({ text, number }) => ({
    statement: parseStatement(text, number),
    source: { text: text.trim(), place: { line: number, column: text.search(/\S/) + 1 } },
  }));

  /** A statement holds in each block that has a name of it, and sees the others. */
  const inEachBlock = <T>(terms: Term[], place: Place, read: (names: Namespace) => T): T[] => {
    const mentioned = terms.flatMap(namesIn);
    const indices = terms.flatMap(indexNamesIn).filter((name) => !known.includes(name));
    const isOwn = ({ name }: Variable): boolean =>
      mentioned.some(
        (each) =>
          each === name || name.startsWith(`${each}_`) || (!known.includes(each) && each.includes(name)),
      );
    const homes = blocks(root).filter((block) => block.variables.some(isOwn));
    let unknown: unknown;
    const results = (homes.length > 0 ? homes : [root]).flatMap((block) => {
      try {
        return [read({ block, indices, known })];
      } catch (error) {
        if (!(error instanceof UnknownName)) throw error;
        unknown = error;
        return [];
      }
    });
    if (results.length === 0) throw unknown ?? new SpecError("This names no variable.", place);
    return results;
  };

  // What kind of value a name has decides what the other statements mean.
  for (const { statement, source } of all) {
    if (statement.kind === "pattern") {
      for (const word of statement.words)
        inEachBlock([word], source.place, (names) => setPattern(variableOf(word, names), statement, names));
    }
    for (const { left, right } of statement.kind === "pairs" ? statement.pairs.filter(isDecimals) : []) {
      for (const name of left.kind === "call" ? left.args : [])
        inEachBlock([name], source.place, (names) => setPlaces(variableOf(name, names), right));
    }
  }

  const [constraints, orders]: [Constraint[], Order[]] = [[], []];
  for (const { statement, source } of all) {
    if (statement.kind === "call")
      constraints.push(
        ...inEachBlock(statement.args, source.place, (names) => structureOf(statement, names, source)),
      );
    if (statement.kind !== "pairs") continue;
    const { pairs, guards, order } = statement;
    for (const pair of pairs.filter((each) => !isDecimals(each))) {
      const terms = [pair, ...guards].flatMap(({ left, right }) => [left, right]);
      constraints.push(
        ...inEachBlock(terms, source.place, (names) => constraintOf(pair, guards, names, source)),
      );
    }
    if (order && order.names.length > 1) {
      orders.push(
        ...inEachBlock(order.names, source.place, (names) =>
          orderOf(
            order.names.map((name) => variableOf(name, names)),
            order.relations,
          ),
        ),
      );
    }
  }
  return { constraints, orders: [...orders, ...constraints.flatMap(neighbourOrder)] };
}

function namesIn(term: Term): string[] {
  if (term.kind === "name") return [term.name, ...term.indices.flatMap(namesIn)];
  return "args" in term ? term.args.flatMap(namesIn) : [];
}

function indexNamesIn(term: Term): string[] {
  if (term.kind === "name") return term.indices.flatMap(namesIn);
  return "args" in term ? term.args.flatMap(indexNamesIn) : [];
}

function isDecimals({ left, relation }: Pair): boolean {
  return left.kind === "call" && left.name === "decimals" && relation === "=";
}

function setPlaces(variable: Variable, places: Term): void {
  if (places.kind !== "number" || places.places > 0 || places.value > 30n) {
    throw new SpecError("Give the number of places, up to 30, as in decimals(x) = 2.", places.place);
  }
  variable.places = Number(places.value);
}

function setPattern(
  variable: Variable,
  { pattern: token }: Extract<Statement, { kind: "pattern" }>,
  names: Namespace,
): void {
  if (variable.pattern)
    throw new SpecError(`${variable.name} has a pattern already. Join the two with |.`, token);
  const pattern = parsePattern(token, { ...names, indices: [] });
  const counts = variablesIn(pattern.alternatives.flat().flatMap(({ least, most }) => [least, most]));
  const later = counts.find(({ position }) => position >= variable.position);
  if (later)
    throw new SpecError(
      `${later.name} is not read before ${variable.name}. Write |${variable.name}| = ${later.name} instead.`,
      token,
    );
  variable.pattern = pattern;
}

function constraintOf(pair: Pair, guards: Pair[], names: Namespace, source: Source): Constraint {
  const { left, relation, right } = pair;
  const indexOf = (term: Term): string | undefined =>
    term.kind === "name" && term.indices.length === 1 ? namesIn(term.indices[0]).join() : undefined;
  const [one, other] = [indexOf(left), indexOf(right)];
  const isSameName = left.kind === "name" && right.kind === "name" && left.name === right.name;
  if (
    relation === "!=" &&
    isSameName &&
    one !== other &&
    [one, other].every((name) => names.indices.includes(name ?? ""))
  ) {
    const isOnIndices = (each: Pair): boolean =>
      [each.left, each.right].every(
        (side) => side.kind === "name" || !namesIn(side).some((name) => names.indices.includes(name)),
      );
    if (!guards.every(isOnIndices))
      throw new SpecError(
        "Only all the values can be made to differ. Check this in a validator.",
        left.place,
      );
    const variable = variableOf(left, names);
    return {
      kind: "distinct",
      variables: [variable],
      isPermutation: false,
      home: ownerOf(variable),
      ...source,
    };
  }
  const read = (each: Pair, within: Comparison[]): Comparison =>
    comparisonOf(
      resolve(each.left, names),
      each.relation,
      resolve(each.right, names),
      { ...source, home: names.block },
      within,
    );
  const comparison = read(
    pair,
    guards.map((guard) => read(guard, [])),
  );
  return { ...comparison, driver: driverOf([comparison.left, comparison.right], left.place) };
}

export function comparisonOf(
  left: Expr,
  relation: Relation,
  right: Expr,
  { text, place, home }: Source & { home: Block },
  guards: Comparison[] = [],
): Comparison {
  const parts = [left, right].flatMap((side) => partsOf(side, true));
  const places = Math.max(
    0,
    ...parts.map((part) =>
      part.kind === "number" ? part.places : part.kind === "ref" ? part.variable.places : 0,
    ),
  );
  const has = (operators: string): boolean =>
    parts.some((part) => part.kind === "operation" && operators.includes(part.operator));
  const scale = 10n ** BigInt(has("*^") ? 3 * places : places) * (has("/") ? divisionScale : 1n);
  // A sum over all blocks is checked once, unless it is compared with a value of each.
  const blocks = [
    ...variablesIn([left, right]).map(({ block }) => block),
    ...parts.flatMap((part) =>
      part.kind === "sum" ? [part.owner] : part.kind === "count" ? [part.variable.block] : [],
    ),
  ];
  const innermost = (block: Block): Block =>
    blocks.includes(block) || !block.parent ? block : innermost(block.parent);
  return { kind: "comparison", left, relation, right, scale, guards, text, place, home: innermost(home) };
}

function structureOf(
  { name, args, term }: Extract<Statement, { kind: "call" }>,
  names: Namespace,
  source: Source,
): Constraint {
  const hasCount = name === "tree" || name === "connected";
  const isGraph = hasCount || name === "simple" || name === "acyclic";
  const usage = isGraph
    ? `${name}(${hasCount ? "N, " : ""}u, v)`
    : name === "permutation"
      ? "permutation(P)"
      : "distinct(A) or distinct(a, b)";
  if (!isGraph && name !== "permutation" && name !== "distinct")
    throw new SpecError(`Compare ${name}() with something, as in ${name}(…) <= 10.`, term.place);
  const wanted = isGraph ? 2 + Number(hasCount) : name === "permutation" ? 1 : args.length;
  if (args.length !== wanted) throw new SpecError(`Write this as ${usage}.`, term.place);

  const variables = args.slice(Number(hasCount)).map((each) => variableOf(each, names));
  const [first] = variables;
  const isList = variables.every(
    ({ block, depth }) => block === first.block && depth === first.depth && (depth > 0 || block.parent),
  );
  const isWhole = name === "distinct" || variables.every(({ pattern, places }) => !pattern && places === 0);
  if (!isList || !isWhole || new Set(variables).size < variables.length) {
    throw new SpecError(
      `${usage} takes ${isWhole ? "values that repeat together" : "whole numbers"}, such as those of one row.`,
      term.place,
    );
  }
  const stated = { home: ownerOf(first), ...source };
  if (!isGraph) return { kind: "distinct", variables, isPermutation: name === "permutation", ...stated };
  const vertices = hasCount ? resolve(args[0], { ...names, block: stated.home }) : undefined;
  if (variablesIn([vertices]).some(({ depth, position }) => depth > 0 || position > first.position)) {
    throw new SpecError(
      "The number of vertices must be one value that is read before the edges.",
      args[0].place,
    );
  }
  return { kind: "graph", shape: name as Graph["shape"], vertices, ends: [first, variables[1]], ...stated };
}

function orderOf(variables: Variable[], relations: Relation[]): Order {
  return {
    variables,
    isStrict: relations.some(({ length }) => length === 1),
    isFalling: relations[0].startsWith(">"),
  };
}

/** For `A_i < A_{i+1}` and its like. */
function neighbourOrder(constraint: Constraint): Order[] {
  if (constraint.kind !== "comparison" || !/[<>]/.test(constraint.relation)) return [];
  return readingsOf(constraint).flatMap(({ side, relation, other }) => {
    if (
      side.kind !== "ref" ||
      other.kind !== "ref" ||
      side.variable !== other.variable ||
      side.variable.depth === 0
    )
      return [];
    const [earlier, later] = [side, other].map(({ indices }) => shiftOf(indices.at(-1) as Expr));
    return earlier && later && later.by === earlier.by + 1 ? [orderOf([side.variable], [relation])] : [];
  });
}
