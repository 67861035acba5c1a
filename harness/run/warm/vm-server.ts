/** Runs a CommonJS program on each input in a fresh vm context. A program of its own; see protocol.ts. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { constants, createContext, runInContext, Script } from "node:vm";
import { codeOnly } from "../../files/code.ts";
import { MiB } from "../../model/limits.ts";
import { commonJsParameters } from "../commonjs.ts";
import { serveLines } from "../serve-lines.ts";
import { NodeShim } from "./node-shim.ts";
import type { WarmAnswer, WarmQuestion, WarmSettings } from "./protocol.ts";

const settings: WarmSettings = JSON.parse(process.argv[2]);
const source = readFileSync(settings.entry, "utf8").replace(/^#!.*/, "");
const script = new Script(`(function (${commonJsParameters}) {${source}\n})`, { filename: settings.entry });

/** A slower case gains little from being warm, and has had the time to fill a lot of memory. */
const slowMs = Math.min(settings.slowMs, 25);
const nodeItselfBytes = 50 * MiB;

// A contextified global object would make every read of a global, such as Math, many times slower.
const freshContext = (): Record<string, unknown> => createContext(constants.DONT_CONTEXTIFY);

const isCovered = usesOnlyCoveredGlobals();
let shim: NodeShim | undefined;
process.on("uncaughtException", () => shim?.end(1));
let context = freshContext();
void serveLines(answer, () => {
  context = freshContext();
});

async function answer({ input, args }: WarmQuestion): Promise<WarmAnswer> {
  if (!isCovered) return { doubt: "program" };
  if (input === null) return { status: 0, stdout: "", cpuTimeMs: 0 };

  shim = new NodeShim(Buffer.from(input, "latin1"), [settings.entry, ...args], settings.outputBytes);
  Object.assign(context, shim.globals, { global: context });
  const [startedMs, startCpu, startBytes] = [
    performance.now(),
    process.cpuUsage(),
    process.memoryUsage.rss(),
  ];
  const { module, require } = shim;
  try {
    script
      .runInContext(context)
      .call(module.exports, module.exports, require, module, settings.entry, dirname(settings.entry));
  } catch {
    shim.end(1);
  }
  do await nextTurn();
  while (shim.feedStdin());

  if (shim.isUnsupported) return { doubt: "program" };
  // Wall time counts a busy machine, and CPU time the collector's threads: a slow case is slow by both.
  const { user, system } = process.cpuUsage(startCpu);
  const tookMs = Math.min(performance.now() - startedMs, (user + system) / 1000);
  const grewMuch = process.memoryUsage.rss() - startBytes > (settings.memoryBytes - nodeItselfBytes) / 2;
  if (shim.overflowed || grewMuch || tookMs > slowMs) return { doubt: "case" };
  return { ...shim.result(), cpuTimeMs: tookMs };
}

/** A missing global need not throw, and objects that come from outside the context differ in small ways. */
function usesOnlyCoveredGlobals(): boolean {
  const inContext: string[] = runInContext("Object.getOwnPropertyNames(globalThis)", freshContext());
  const given = [...inContext, ...Object.keys(new NodeShim(Buffer.alloc(0), [], 0).globals), "global"];
  const missing = Object.getOwnPropertyNames(globalThis).filter((name) => !given.includes(name));
  const code = codeOnly(source);
  const isUsed = (name: string): boolean =>
    new RegExp(`\\b${name}\\b`).test(code) &&
    !new RegExp(`(?:class|function|const|let|var)\\s+${name}\\b`).test(code);
  const crossesRealms =
    /\binstanceof\s+(?:Uint8Array|Object|Error|Promise|Function)\b|\bBuffer\.prototype\b|\bBuffer\.\w+\s*=[^=]|\bimport\s*\(/;
  return !missing.some(isUsed) && !crossesRealms.test(code);
}
