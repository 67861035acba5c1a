/** Limits of the user's shell, which can make a right solution fail. */
import { JudgeError } from "../model/error.ts";
import { defaultOutputLimitBytes, type Limits, MiB, stackLimitMiB } from "../model/limits.ts";
import { formatSize, formatTime } from "../model/units.ts";
import type { Verdict } from "../model/verdict.ts";
import { type ShellLimits, shellLimits } from "../run/shell-limits.ts";

const mend = "Run the judge from a shell without that limit.";
const lacksMemory =
  /could not (?:reserve|allocate)|cannot allocate memory|failed to (?:reserve|allocate|map)|out of memory|memory exhausted|insufficient memory|initialization of (?:VM|boot layer)|was killed by SIG/i;

/** For a solution that has failed in this way. A verdict of null stands for a helper's fault. */
export async function shellLimitNotes(verdict: Verdict | null, limits: Limits): Promise<string[]> {
  if (verdict !== null && !["RE", "MLE", "OLE"].includes(verdict)) return [];
  const shell = await shellLimits();
  const causes = [
    verdict !== "MLE" &&
      verdict !== "OLE" &&
      shell.stackBytes < stackLimitMiB(limits.memoryLimitMiB) * MiB &&
      `the stack to ${formatSize(shell.stackBytes)} (ulimit -Hs)`,
    verdict !== "OLE" && memoryLimit(shell),
    verdict !== "MLE" &&
      shell.fileBytes <= defaultOutputLimitBytes &&
      `files to ${formatSize(shell.fileBytes)} (ulimit -Hf)`,
    verdict === "RE" &&
      shell.cpuMs <= limits.timeLimitMs &&
      `CPU time to ${formatTime(shell.cpuMs)} (ulimit -t)`,
  ].filter((cause) => typeof cause === "string");
  return causes.length > 0
    ? [`This shell limits ${causes.join(" and ")}, which may be the cause. ${mend}`]
    : [];
}

/** A compiler that the shell starves of memory has said nothing of the source. */
export async function starvedCompiler(output: string): Promise<JudgeError | undefined> {
  const limit = lacksMemory.test(output) && memoryLimit(await shellLimits());
  return limit
    ? new JudgeError(`The compiler ran out of memory, since this shell limits ${limit}. ${mend}`)
    : undefined;
}

/** Runtimes reserve far more than they use, so any such limit can matter. */
function memoryLimit({ addressSpaceBytes, dataBytes }: ShellLimits): string | undefined {
  if (addressSpaceBytes < Infinity) return `address space to ${formatSize(addressSpaceBytes)} (ulimit -v)`;
  return dataBytes < Infinity ? `data to ${formatSize(dataBytes)} (ulimit -d)` : undefined;
}
