import type { JudgeEvent } from "../model/options.ts";
import { fit, harmless, type Terminal, terminalOf, withoutWorkflowCommands } from "../report/terminal.ts";

export const stdoutTerminal = (): Terminal => terminalOf(process.stdout);
export const stderrTerminal = (): Terminal => terminalOf(process.stderr);

/** Lines that are already safe to show. */
export function print(lines: string[], stream: NodeJS.WriteStream = process.stdout): void {
  write(`${withoutWorkflowCommands(lines.join("\n"))}\n`, stream);
}

export function write(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (text === "") return;
  Progress.clear();
  stream.write(text);
}

/** Plain sentences, which may hold users' text. */
export function say(...sentences: string[]): void {
  if (sentences.length > 0) print(sentences.map(harmless));
}

export function printError(message: string): void {
  printLabelled(stderrTerminal().colors.red("error:"), message);
}

export function printWarning(message: string): void {
  printLabelled(stderrTerminal().colors.yellow("warning:"), message);
}

function printLabelled(label: string, message: string): void {
  const [first, ...rest] = message.split("\n").map((line) => harmless(line.replaceAll("\t", "    ")));
  print([`${label} ${first}`, ...rest.map((line) => `  │ ${line}`)], process.stderr);
}

const isLive = Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
/** A log gets a line now and then, where a terminal gets one that is redrawn. */
const refreshMs = isLive ? 80 : 5000;

let isShowing = false;
let shownAtMs = isLive ? -refreshMs : performance.now();
let waiting: NodeJS.Timeout | undefined;
const told = new Set<string>();

/** The status line on stderr. */
export const Progress = {
  show(text: string): void {
    clearTimeout(waiting);
    const dueInMs = shownAtMs + refreshMs - performance.now();
    if (dueInMs > 0) {
      if (isLive) waiting = setTimeout(() => Progress.show(text), dueInMs).unref();
      return;
    }
    shownAtMs = performance.now();
    const { colors, columns } = stderrTerminal();
    const line = fit(harmless(text), columns - 1);
    if (isLive) process.stderr.write(`\r\x1b[K${colors.dim(line)}`);
    else print([line], process.stderr);
    isShowing = isLive;
  },

  clear(): void {
    clearTimeout(waiting);
    if (isShowing) process.stderr.write("\r\x1b[K");
    isShowing = false;
  },

  /** Shows a job's statuses and notices. */
  listen(event: JudgeEvent): void {
    if (event.type === "status") Progress.show(event.text);
    if (event.type === "notice" && !(event.isOnce && told.has(event.text))) {
      told.add(event.text);
      print([stderrTerminal().colors.yellow(harmless(event.text))], process.stderr);
    }
  },
};
