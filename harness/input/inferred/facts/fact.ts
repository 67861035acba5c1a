import { lazy } from "../../../model/lazy.ts";
import type { Range } from "../slots.ts";

/**
 * Something that can be said of an input, under a name that means the same in every input of its
 * format. A candidate must keep each relation that holds in every example and each thing that every
 * example includes, and stay within the ranges and members that any has. A fact is worked out only
 * when asked for, since most relations fall to the first few examples.
 */
export type Fact = { name: string } & (
  | Relation
  | { range(): Range }
  | { includes(): string[] }
  | {
      members(): Iterable<string>;
      /** Members that are more than this, or that seldom repeat, are data and not a fixed choice. */
      mostChoices?: number;
    }
);

export interface Relation {
  name: string;
  holds(): boolean;
}

/** Undefined only ends a step of the work of listing them. */
export type Facts = Generator<Fact | undefined>;

/** Notes how pairs of values compare. */
class Orders {
  hasLess = false;
  hasEqual = false;
  hasGreater = false;

  /** A pair that has no order, such as a word and a number, refutes them all. */
  add(one: number | string, other: number | string): void {
    if (one < other) this.hasLess = true;
    else if (one > other) this.hasGreater = true;
    else if (one === other) this.hasEqual = true;
    else [this.hasLess, this.hasEqual, this.hasGreater] = [true, true, true];
  }
}

/** `compare` notes every pair. Only where the two are peers is it a fact that they merely differ. */
export function orderFacts(name: string, arePeers: boolean, compare: (orders: Orders) => void): Relation[] {
  const seen = lazy(() => {
    const orders = new Orders();
    compare(orders);
    return orders;
  });
  const facts: Relation[] = [
    { name: `${name} <=`, holds: () => !seen().hasGreater },
    { name: `${name} >=`, holds: () => !seen().hasLess },
  ];
  if (arePeers) return [...facts, { name: `${name} differ`, holds: () => !seen().hasEqual }];
  return [
    ...facts,
    { name: `${name} <`, holds: () => !seen().hasGreater && !seen().hasEqual },
    { name: `${name} >`, holds: () => !seen().hasLess && !seen().hasEqual },
  ];
}

export function areDistinct(items: unknown[]): boolean {
  if (items.length < 2) return true;
  const seen = new Set<unknown>();
  return items.every((item, at) => seen.add(item).size > at);
}
