/**
 * Loads a problem's properties.ts and answers questions about it. A program of its own, so that this
 * code can hang, print or exit without harm to the judge, and can be confined.
 */
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction, createContext, Script } from "node:vm";
import * as fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { cutShort } from "../files/text.ts";
import { messageOf } from "../model/error.ts";
import { commonJsParameters } from "../run/commonjs.ts";
import { serveLines } from "../run/serve-lines.ts";
import {
  type Exchanges,
  type PropertyCase,
  type Question,
  type Reply,
  sampleTimeoutMs,
} from "./properties-protocol.ts";

interface Properties {
  input: fc.Arbitrary<string>;
  answer?: (input: string) => unknown;
  validate?: (input: string) => unknown;
}

const largeDraws = 24;
const largeBytes = 2_000_000;

let load: () => Properties;
let properties: Properties;
let largeInput: fc.Arbitrary<string> | undefined;
/** What is being done, for an error's message. */
let doing = "loading it";
let shrinking: { offer(candidate: string | null): void; rule?(passed: boolean): void } | undefined;

type Handlers = {
  [Name in keyof Exchanges]: (
    question: Exchanges[Name][0],
  ) => Exchanges[Name][1] | Promise<Exchanges[Name][1]>;
};

const handlers: Handlers = {
  load({ entry, file }) {
    const run = compileFunction(readFileSync(entry, "utf8"), commonJsParameters, { filename: file });
    // Our own fast-check is lent, so a workspace needs no node_modules.
    const require = (name: string): unknown =>
      name === "fast-check" ? { ...fc } : createRequire(file)(name);
    load = () => {
      const module = { exports: {} };
      run(module.exports, require, module, file, dirname(file));
      return module.exports as Properties;
    };
    properties = within(sampleTimeoutMs, load);
    if (typeof properties.input?.generate !== "function") {
      throw new Error("it must export `input`, a fast-check arbitrary of the whole text of stdin");
    }
    for (const name of (["answer", "validate"] as const).filter((each) => !properties[each])) {
      const misspelt = Object.keys(properties).find((each) => distance(each, name) <= 2);
      if (misspelt) throw new Error(`it exports \`${misspelt}\`, which should probably be \`${name}\``);
    }
    return { hasAnswer: properties.answer !== undefined, hasValidate: properties.validate !== undefined };
  },

  sample: ({ seed, count, withAnswers }) =>
    within(sampleTimeoutMs, () => {
      doing = "generating an input";
      return fc.sample(properties.input, { seed, numRuns: count }).map((input, index) => ({
        input: requireValid(input),
        answer: withAnswers ? answer(input) : undefined,
        from: { seed, index, isLarge: false },
      }));
    }),

  /** fast-check keeps arrays short whatever their maxLength, unless it is told otherwise as they are made. */
  sampleLarge({ seed, count }) {
    const drawn: PropertyCase[] = [];
    try {
      within(1500, () => {
        doing = "generating a large input";
        fc.configureGlobal({ defaultSizeToMaxWhenMaxSpecified: true });
        largeInput ??= load().input;
        for (let draw = 0, bytes = 0; draw < largeDraws && bytes < largeBytes; draw++) {
          const [input] = fc.sample(largeInput, { seed: seed + draw, numRuns: 1, unbiased: true });
          drawn.push({ input, from: { seed: seed + draw, index: 0, isLarge: true } });
          bytes += input.length;
        }
      });
    } catch (error) {
      if (!isTimeout(error)) throw error;
    } finally {
      fc.resetConfigureGlobal();
    }
    const longest = drawn.sort((a, b) => b.input.length - a.input.length).slice(0, count);
    within(sampleTimeoutMs, () => longest.map(({ input }) => requireValid(input)));
    return longest;
  },

  answer: ({ input, timeoutMs }) => within(timeoutMs, () => answer(input)),
  // A timer costs a thread, which is more than most validators do. The judge has a longer one of its own.
  validate: ({ input }) => whyInvalid(input),

  /** fast-check drives its own shrinking, so its predicate waits here for the judge's word on each candidate. */
  startShrinking: ({ seed, index, isLarge }) =>
    new Promise((offer, reject) => {
      doing = "shrinking an input";
      const mine: NonNullable<typeof shrinking> = { offer };
      shrinking = mine;
      const predicate = (candidate: string): Promise<boolean> =>
        new Promise((rule) => {
          mine.rule = rule;
          mine.offer(candidate);
        });
      const property = fc.asyncProperty((isLarge && largeInput) || properties.input, predicate);
      const replay = { seed, path: String(index), numRuns: 1, unbiased: isLarge };
      fc.check(property, replay).then(
        () => mine.offer(null),
        (error) => (mine.rule ? mine.offer(null) : reject(error)),
      );
    }),

  goOnShrinking: ({ failed }) =>
    new Promise((offer) => {
      if (!shrinking?.rule) return offer(null);
      shrinking.offer = offer;
      shrinking.rule(!failed);
    }),
};

function call(name: "answer" | "validate", input: string): unknown {
  doing = `${name}(${JSON.stringify(cutShort(input, 200))})`;
  return properties[name]?.(input);
}

function answer(input: string): string {
  const result = call("answer", input);
  if (typeof result === "string") return result;
  throw new Error(`it must return a string, not ${result instanceof Promise ? "a promise" : typeof result}`);
}

function whyInvalid(input: string): string | null {
  const result = call("validate", input);
  if (result === undefined || result === null || typeof result === "string") return result || null;
  throw new Error(`it must return a reason or undefined, not ${typeof result}`);
}

function requireValid(input: unknown): string {
  if (typeof input !== "string")
    throw new Error(`\`input\` must give strings, not ${typeof input}s. Add a .map()`);
  const reason = whyInvalid(input);
  if (reason !== null) throw new Error(`\`input\` gave an invalid input: ${reason}`);
  return input;
}

const timer = { context: createContext({ work: undefined }), script: new Script("work()") };

/** Only vm can interrupt code that never yields. */
function within<T>(timeoutMs: number, work: () => T): T {
  timer.context.work = work;
  return timer.script.runInContext(timer.context, { timeout: Math.ceil(timeoutMs) });
}

function isTimeout(error: unknown): boolean {
  return (error as { code?: string } | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
}

globalThis.console = new Console(process.stderr);
void serveLines(async (question: Question): Promise<Reply> => {
  try {
    return { value: await handlers[question.name](question.with as never) };
  } catch (error) {
    const cause = isTimeout(error) ? "it ran out of time" : messageOf(error).split("\n")[0];
    return { error: `${doing}: ${cause}`, timedOut: isTimeout(error) };
  }
});
