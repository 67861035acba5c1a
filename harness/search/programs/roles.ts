/** Plain programs in the roles of a search. Each is built when it is first called. */
import { slice } from "../../files/content.ts";
import { quoteInput } from "../../judge/helper.ts";
import { range } from "../../model/collections.ts";
import { inOrder } from "../../model/parallel.ts";
import type { RunOptions } from "../../run/audited-runner.ts";
import type { AnswerSource } from "../oracle.ts";
import type { Generator, TestInput, Validator } from "../roles.ts";
import type { HelperRunner } from "./helper-runner.ts";

export interface LazyHelper {
  file: string;
  runner(): Promise<HelperRunner>;
}

/** The programs take turns, and each is given the seed, then one more each time. */
export function programGenerator(programs: LazyHelper[], concurrency: number): Generator {
  const make = async (index: number, firstSeed: number, signal: AbortSignal): Promise<TestInput> => {
    const { file, runner } = programs[index % programs.length];
    const seed = firstSeed + Math.floor(index / programs.length);
    const call = { args: [String(seed)], when: () => `with seed ${seed}` };
    const print = async (options: RunOptions): Promise<Buffer> =>
      (await (await runner()).runCleanly({ ...call, input: Buffer.alloc(0), ...options })).stdout;
    return {
      bytes: await print({ exactness: "audited", signal }),
      source: { file, seed, regenerate: (signal) => print({ exactness: "exact", signal }) },
    };
  };
  return {
    async generate({ seed, start, count, signal, isLate }) {
      const inputs: TestInput[] = [];
      const work = (step: number, signal: AbortSignal): Promise<TestInput> =>
        make(start + step, seed, signal);
      for await (const input of inOrder(range(count), { concurrency, signal }, work)) {
        inputs.push(input);
        if (isLate()) break;
      }
      return inputs;
    },
  };
}

export function programValidator({ file, runner }: LazyHelper, validStatus: number): Validator {
  return {
    file,
    async whyInvalid(input, options) {
      const when = (): string => `on ${quoteInput(slice(input, 0, 1000))}`;
      const { exitCode, stdout, run } = await (await runner()).run({ input, when, ...options });
      if (exitCode === validStatus) return undefined;
      const said = `${stdout.subarray(-65_536)}\n${run?.stderr ?? ""}`.trim().split("\n");
      return said.findLast((line) => /error|FAIL/i.test(line)) ?? (said.at(-1) || `exit status ${exitCode}`);
    },
  };
}

export function referenceAnswers({ file, runner }: LazyHelper): AnswerSource {
  return {
    file,
    async answer(input, options) {
      const when = (): string => `on ${quoteInput(input)}`;
      const { stdout, timeMs } = await (await runner()).runCleanly({ input, when, ...options });
      return { content: stdout, timeMs };
    },
    storedAnswer: async (input, name) => (await runner()).storedOutput(input, () => `on ${name}`),
  };
}
