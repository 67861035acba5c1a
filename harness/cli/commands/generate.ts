import { randomInt } from "node:crypto";
import { largestStyle, randomFor } from "../../input/spec/generate/generate.ts";
import { JudgeError } from "../../model/error.ts";
import { locateOne } from "../../problem/locate.ts";
import { findSpec, guessesMessage, hasGuesses } from "../../problem/spec-file.ts";
import { StatedInput } from "../../search/stated-input.ts";

interface Flags {
  spec?: string;
  seed?: number;
  size?: "small" | "max" | number;
}

export async function generate([name]: (string | undefined)[], flags: Flags): Promise<number> {
  const here = name === undefined ? findSpec(process.cwd(), undefined, flags) : undefined;
  const problem = here === undefined ? locateOne([name], { spec: flags.spec }).problem : undefined;
  const file = here ?? problem?.spec ?? problem?.draftSpec;
  if (file === undefined)
    throw new JudgeError(
      `${problem?.id} has no input.spec. Draft one with "judge spec", or give --spec FILE.`,
    );
  if (hasGuesses(file)) throw new JudgeError(guessesMessage(file), file);
  const stated = new StatedInput(file);
  await stated.requireFits(problem?.cases ?? []);
  const { seed = randomInt(1, 1_000_000_000), size = "small" } = flags;
  const random = randomFor(seed, 0);
  const style =
    size === "max" ? largestStyle(0, random) : { size: size === "small" ? { upTo: 8 } : { exactly: size } };
  process.stdout.write(stated.make(style, random));
  return 0;
}
