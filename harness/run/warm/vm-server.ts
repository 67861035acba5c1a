/** Runs a CommonJS program on each input in a fresh vm context. A program of its own; see protocol.ts. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { constants, createContext, runInContext, Script } from "node:vm";
import { codeOnly } from "../../files/code.ts";
import { MiB } from "../../model/limits.ts";
import { commonJsParameters } from "../commonjs.ts";
import { serveLines } from "../serve-lines.ts";
import type { WarmAnswer, WarmQuestion, WarmSettings } from "./protocol.ts";
import { Stage } from "./vm-stage.ts";

const settings: WarmSettings = JSON.parse(process.argv[2]);
const source = readFileSync(settings.entry, "utf8").replace(/^#!.*/, "");
const script = new Script(`(function (${commonJsParameters}) {${source}\n})`, { filename: settings.entry });

/** A slower case gains little from being warm, and has had the time to fill a lot of memory. */
const slowMs = Math.min(settings.slowMs, 25);
const nodeItselfBytes = 50 * MiB;

// A contextified global object would make every read of a global, such as Math, many times slower.
const freshContext = (): Record<string, unknown> => createContext(constants.DONT_CONTEXTIFY);

const isCovered = usesOnlyCoveredGlobals();
let stage: Stage | undefined;
process.on("uncaughtException", () => stage?.end(1));
void serveLines(answer);

async function answer({ input, args }: WarmQuestion): Promise<WarmAnswer> {
  if (!isCovered) return { doubt: "program" };
  if (input === null) return { status: 0, stdout: "" };

  const context = freshContext();
  stage = new Stage(Buffer.from(input, "latin1"), [settings.entry, ...args], settings.outputBytes);
  Object.assign(context, stage.globals, { global: context });
  const [startedMs, startCpu, startBytes] = [
    performance.now(),
    process.cpuUsage(),
    process.memoryUsage.rss(),
  ];
  const { module, require } = stage;
  try {
    script
      .runInContext(context)
      .call(module.exports, module.exports, require, module, settings.entry, dirname(settings.entry));
  } catch {
    stage.end(1);
  }
  do await nextTurn();
  while (stage.feedStdin());

  if (stage.leftCover) return { doubt: "program" };
  // Wall time counts a busy machine, and CPU time the collector's threads: a slow case is slow by both.
  const { user, system } = process.cpuUsage(startCpu);
  const tookMs = Math.min(performance.now() - startedMs, (user + system) / 1000);
  const grewMuch = process.memoryUsage.rss() - startBytes > (settings.memoryBytes - nodeItselfBytes) / 2;
  if (stage.overflowed || grewMuch || tookMs > slowMs) return { doubt: "case" };
  return stage.result();
}

/** A missing global need not throw, and objects that come from outside the context differ in small ways. */
function usesOnlyCoveredGlobals(): boolean {
  const inContext: string[] = runInContext("Object.getOwnPropertyNames(globalThis)", freshContext());
  const given = [...inContext, ...Object.keys(new Stage(Buffer.alloc(0), [], 0).globals), "global"];
  const missing = Object.getOwnPropertyNames(globalThis).filter((name) => !given.includes(name));
  const code = codeOnly(source);
  const isUsed = (name: string): boolean =>
    new RegExp(`\\b${name}\\b`).test(code) &&
    !new RegExp(`(?:class|function|const|let|var)\\s+${name}\\b`).test(code);
  const crossesRealms =
    /\binstanceof\s+(?:Uint8Array|Object|Error|Promise|Function)\b|\bBuffer\.prototype\b|\bBuffer\.\w+\s*=[^=]|\bimport\s*\(/;
  return !missing.some(isUsed) && !crossesRealms.test(code);
}
