/** The order in which a search goes through sizes, whatever makes its inputs. */
import { Random } from "./random.ts";

/** The sizes of the first inputs, and then how often each size comes, in thousandths. */
const firstSizes = [1, 1, 2, 2, 2, 2];
const mix: [upTo: number, share: number][] = [
  [3, 260],
  [5, 220],
  [8, 270],
  [20, 110],
  [60, 100],
  [2000, 40],
];

export function randomFor(seed: number, index: number): Random {
  return new Random(Math.imul(seed, 1_000_003) + Math.floor(seed / 2 ** 32) + Math.imul(index, 0x9e3779b1));
}

/** The most that a count may be in a search's input with this number: the smallest first, then a mix. */
export function sizeAt(index: number, random: Random): number {
  if (index < firstSizes.length) return firstSizes[index];
  let roll = random.below(1000);
  const [upTo] = mix.find(([, share]) => {
    roll -= share;
    return roll < 0;
  }) ?? [3];
  return upTo;
}

/** A validator that lets a count reach this states no bound for it. */
export const unboundedSize = 1_100_000;
/** For a count with no bound, whose problem may have one all the same. */
export const modestSize = 100;
