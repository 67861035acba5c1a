export const verdictNames = {
  AC: "Accepted",
  WA: "Wrong answer",
  PE: "Presentation error",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  CE: "Compile error",
} as const;

export type Verdict = keyof typeof verdictNames;

/** These verdicts cost a whole limit each time they occur, so callers ration them. */
export function exceedsLimit(verdict: Verdict | null): boolean {
  return verdict === "TLE" || verdict === "MLE" || verdict === "OLE";
}

export function isRejection(verdict: Verdict | null): boolean {
  return verdict !== null && verdict !== "AC";
}
