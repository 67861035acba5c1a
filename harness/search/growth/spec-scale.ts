import type { Random } from "../../input/random.ts";
import { randomFor } from "../../input/sizes.ts";
import { axisOf } from "../../input/spec/generate/axis.ts";
import type { Blueprint } from "../../input/spec/generate/builder.ts";
import type { Style } from "../../input/spec/generate/random-chooser.ts";
import type { Scale, TestInput } from "../roles.ts";

/** For a spec, whether it was stated or learnt. */
export function specScale(
  blueprint: Blueprint,
  seed: number,
  make: (style: Style, random: Random, shape: number) => TestInput | undefined,
): Scale | undefined {
  const axis = axisOf(blueprint);
  return (
    axis && {
      variable: axis.variable,
      maximum: axis.maximum,
      async inputAt(size, shape) {
        const input = make(axis.styleAt(size, shape), randomFor(seed, shape), shape);
        return input && { ...input, size: axis.sizeOf(input.bytes.toString()) };
      },
    }
  );
}
