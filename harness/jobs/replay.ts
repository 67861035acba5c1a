import { shellQuote, shown } from "../files/paths.ts";
import type { Options } from "../model/options.ts";
import type { Counterexample } from "../model/result.ts";
import type { Target } from "../problem/target.ts";
import { generated } from "../search/trial.ts";

/** The options that bear on a verdict, and whose flag is their own name. */
const plainFlags = [
  ...["language", "command", "typecheck", "profile", "compare", "tolerance", "validatorFlags", "checker"],
  ...["interactor", "protocol", "reference", "generator", "validator", "catalog", "sandbox", "isolate"],
] as (keyof Options)[];

/** A command that shows a failure again, and saves nothing. */
export function replayCommand(
  mode: string,
  { address, solution }: Target,
  { origin }: Counterexample,
  options: Options,
): string {
  const flag = (name: string, value: unknown, unit = ""): string[] =>
    value === undefined || value === false
      ? []
      : value === true
        ? [`--${name}`]
        : [`--${name}`, `${value}${unit}`];
  const isStored = origin !== generated && !origin.startsWith("beside/");
  const search = [
    ...flag("seed", options.seed),
    ...flag("runs", options.runs),
    ...flag("duration", options.durationMs, "ms"),
    ...flag("no-save", mode === "stress"),
  ];
  const paths = [address, solution && shown(solution.file)].filter((word) => word !== undefined);
  const words = [
    ...[
      "judge",
      isStored ? "test" : mode,
      ...paths.map((path) => (path.startsWith("-") ? `./${path}` : path)),
    ],
    ...(isStored ? ["--case", origin] : search),
    ...plainFlags.flatMap((name) =>
      flag(
        name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`),
        options[name],
      ),
    ),
    ...flag("time-limit", options.timeLimitMs, "ms"),
    ...flag("memory-limit", options.memoryLimitMiB, "MB"),
    ...flag("output-limit", options.outputLimitMiB, "MB"),
  ];
  return words.map(shellQuote).join(" ");
}
