import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";

export interface Pipes {
  stdin: Writable;
  stdout: Readable;
  /** Call when the program has ended: `stdout` then ends too, once it is drained. */
  release(): void;
}

export function makeFifos(paths: string[]): void {
  // Without `stdio`, Node copies the tool's stderr to ours, and fails if nobody reads that any more.
  execFileSync("mkfifo", ["-m", "600", ...paths], { env: { PATH: "/usr/bin:/bin" }, stdio: "pipe" });
}

/**
 * Makes two named pipes and opens the judge's ends. The judge holds the program's ends as well until
 * `release`, so that nothing is lost before the program starts and no write ever meets a closed pipe.
 */
export function openPipes(inward: string, outward: string): Pipes {
  makeFifos([inward, outward]);
  const open = (path: string, access: number): number =>
    openSync(path, access | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  const heldReader = open(inward, constants.O_RDONLY);
  const stdin = new Socket({ fd: open(inward, constants.O_WRONLY), readable: false });
  const stdout = new Socket({ fd: open(outward, constants.O_RDONLY), writable: false });
  const heldWriter = open(outward, constants.O_WRONLY);
  stdin.on("error", () => {});
  return {
    stdin,
    stdout,
    release: () => {
      stdin.destroy();
      closeSync(heldReader);
      closeSync(heldWriter);
    },
  };
}
