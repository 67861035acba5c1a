/** Bytes travel as Latin-1 strings, which JSON carries without loss. */
export interface WarmQuestion {
  /** Null only asks whether the server is ready. */
  input: string | null;
  args: string[];
}

export type WarmAnswer =
  | { status: number; stdout: string; cpuTimeMs: number }
  /** Only a real process can say: this case came too near a limit, or the program is not covered. */
  | { doubt: "case" | "program" };

/** A case that passes one of these goes to a real process. */
export interface WarmLimits {
  slowMs: number;
  memoryBytes: number;
  outputBytes: number;
}

/** The server's one argument, as JSON. */
export interface WarmSettings extends WarmLimits {
  entry: string;
  /** Modules to import once, before any fork. */
  preload: string[];
}
