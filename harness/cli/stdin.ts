import { JudgeError } from "../model/error.ts";
import { formatSize } from "../model/units.ts";

/** `mend` is what to say if there is more than `mostBytes`. */
export async function readStdin(mostBytes: number, mend: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > mostBytes) throw new JudgeError(`Stdin is larger than ${formatSize(mostBytes)}. ${mend}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
