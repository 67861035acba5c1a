import { cutDimension, sizeOf } from "./draft.ts";
import type { Parse } from "./format.ts";
import { dataSlots } from "./slots.ts";
import { type Cell, cellsOf, isInteger, type Lines, replaced, tokenAt } from "./text.ts";

/** Seeded, so that the same failure always shrinks the same way. */
export class Dice {
  private state = 1;

  below(bound: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return Math.floor((this.state / 2_147_483_647) * bound);
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }
}

/** A neighbour of an input: the same shape or a smaller one, with other values. `letters` are those in use. */
export function mutate(parse: Parse, letters: string, dice: Dice): Lines {
  const { lines, dimensions } = parse;
  const dimension = dice.pick(dimensions);
  if (dimension && sizeOf(parse, dimension) > 0 && dice.below(6) === 0) {
    const at = dice.below(sizeOf(parse, dimension));
    return cutDimension(parse, dimension, [at, at + 1]).lines();
  }

  const slots = dataSlots(parse);
  const data = slots.length > 0 ? slots.flat() : cellsOf(lines);
  if (data.length === 0) return lines;
  const one = (): Cell => dice.pick(data);
  if (dice.below(8) === 0) {
    const pair = [one(), one()];
    const [first, second] = pair.map((cell) => tokenAt(lines, cell));
    return replaced(lines, pair, (token) => (token === first ? second : first));
  }

  const ceiling = dice.pick([2, 3, 4, 6, 10, 10, 30, 100]);
  const floor = dice.below(2);
  const word = (token: string): string => {
    const [at, isWhole] = [dice.below(token.length), dice.below(3) === 0];
    const next = [...token].map((letter, index) => (isWhole || index === at ? dice.pick(letters) : letter));
    return next.slice(0, dice.below(5) === 0 ? 1 + dice.below(next.length) : undefined).join("");
  };
  const number = (token: string): string => {
    const roll = dice.below(10);
    if (roll < 6)
      return String((floor + dice.below(ceiling - floor)) * (token.startsWith("-") ? dice.pick([1, -1]) : 1));
    if (roll < 8) return String(BigInt(token) + BigInt(dice.pick([-2, -1, 1, 2])));
    return roll < 9 ? tokenAt(lines, one()) : token.replace(/\d/g, () => String(dice.below(10)));
  };
  const cells = dice.pick([[one()], [one()], [one(), one()], dice.pick(slots) ?? data, data]);
  const isWord = (cell: Cell): boolean =>
    !isInteger(tokenAt(lines, cell)) || Boolean(parse.roles[cell[0]]?.rule.width);
  const withWords = replaced(lines, cells.filter(isWord), word);
  return replaced(
    withWords,
    cells.filter((cell) => !isWord(cell)),
    number,
  );
}
