import type { CompareMode, Protocol } from "./comparison.ts";
import type { ProfileName } from "./profiles.ts";
import type { Result } from "./result.ts";

/** How to judge. Each option is the flag of the same name; see docs/commands.md. */
export interface Options {
  samples?: boolean;
  /** Globs for the names of stored cases. */
  cases?: string[];
  /** A file whose input is judged in place of the stored and generated cases. */
  input?: string;
  bail?: boolean;
  all?: boolean;
  jobs?: number;
  language?: string;
  command?: string;
  /** Added to the solution's build. */
  compilerFlags?: string;
  /** "IN,OUT": named files in place of stdin and stdout. */
  files?: string;
  typecheck?: boolean;
  /** C, C++ and Rust also run with their run-time checks, and a finding is RE. */
  sanitize?: boolean;
  runs?: number;
  seed?: number;
  durationMs?: number;
  isolate?: boolean;
  timeLimitMs?: number;
  memoryLimitMiB?: number;
  outputLimitMiB?: number;
  profile?: ProfileName;
  compare?: CompareMode;
  tolerance?: number;
  validatorFlags?: string;
  checker?: string;
  interactor?: string;
  protocol?: Protocol;
  reference?: string;
  generator?: string;
  validator?: string;
  spec?: string;
  /** False keeps inputs from being made from the validators. */
  validatorInputs?: boolean;
  /** False keeps `stress` from storing its counterexample, and true has `verify` store those that its cases lack. */
  save?: boolean;
  catalog?: string;
  sandbox?: boolean;
  signal?: AbortSignal;
}

export type JudgeEvent =
  /** What is being done now. Each replaces the last. */
  | { type: "status"; text: string }
  /** `isOnce` marks what need not be said again on a later run. */
  | { type: "notice"; text: string; isOnce?: boolean }
  | { type: "start"; total: number }
  /** The first failure, or one that is being explained. A result will refine it. */
  | { type: "failure"; result: Result }
  | { type: "result"; result: Result };
