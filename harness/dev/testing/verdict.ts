import { report, type Setting } from "./command.ts";

/** "AC", or else what went wrong, so that a failing test says why. */
export async function verdictOf(folder: string, args: string, env?: Setting["env"]): Promise<string> {
  const { result, error } = await report(folder, args, { env });
  if (error) return error;
  return result.verdict === "AC"
    ? "AC"
    : `${result.verdict} ${result.compilerOutput ?? result.counterexample?.stderr}`;
}
