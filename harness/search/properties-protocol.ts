/** Finds a generated input again, so that fast-check can shrink it. */
export interface Provenance {
  seed: number;
  index: number;
  isLarge: boolean;
}

export interface PropertyCase {
  input: string;
  answer?: string;
  from: Provenance;
}

/** Each question to the properties server, with its reply. */
export interface Exchanges {
  load: [{ entry: string; file: string }, { hasAnswer: boolean; hasValidate: boolean }];
  sample: [{ seed: number; count: number; withAnswers: boolean }, PropertyCase[]];
  sampleLarge: [{ seed: number; count: number }, PropertyCase[]];
  answer: [{ input: string; timeoutMs: number }, string];
  /** The reason why an input is invalid, or null. */
  validate: [{ input: string }, string | null];
  /** Both give the next candidate, or null when fast-check has no more. */
  startShrinking: [Provenance, string | null];
  goOnShrinking: [{ failed: boolean }, string | null];
}

export type Question = {
  [Name in keyof Exchanges]: { name: Name; with: Exchanges[Name][0] };
}[keyof Exchanges];

export type Reply = { value: unknown } | { error: string; timedOut: boolean };

export const sampleTimeoutMs = 20_000;
