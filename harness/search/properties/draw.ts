/** Draws from a fast-check arbitrary in a way that can be repeated, and so shrunk. */
import * as fc from "fast-check";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Narrower choices are more likely between alternatives than of a length. */
const wideRange = 16;

/** Takes the top of each wide range the first time that it is asked for, which makes a length its maximum. */
class GreedyRandom extends fc.Random {
  private readonly seen = new Set<string>();

  override nextInt(least = -(2 ** 31), most = 2 ** 31 - 1): number {
    if (most - least < wideRange || this.seen.has(`${least} ${most}`)) return super.nextInt(least, most);
    this.seen.add(`${least} ${most}`);
    return most;
  }
}

/** Like fast-check's own runs, the early ones lean more towards small and extreme values. */
export function* draws(input: fc.Arbitrary<string>, seed: number): Generator<fc.Value<string>, never> {
  const random = new fc.Random(sourceFor(seed));
  for (let index = 0; ; index++) yield input.generate(random, 2 + Math.floor(Math.log10(index + 1)));
}

/** One in four is left to chance, since a choice among many alternatives is also a wide range. */
export function largeDraw(input: fc.Arbitrary<string>, seed: number, index: number): fc.Value<string> {
  const source = sourceFor(seed + index);
  return input.generate(index % 4 === 3 ? new fc.Random(source) : new GreedyRandom(source), undefined);
}

function sourceFor(seed: number): ReturnType<typeof xoroshiro128plus> {
  const source = xoroshiro128plus(seed | 0);
  // The first outputs of neighbouring seeds are alike.
  source.jump();
  return source;
}
