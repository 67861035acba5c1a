import { chmodSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { removeTree } from "../files/write.ts";

const streams = ["stderr", "stdin", "stdout"];

/**
 * Leaves nothing of the last run in a work folder but `dev/`. Baekjoon runs programs at the root of
 * its file system, so solutions that open `dev/stdin` pass there.
 */
export function emptyWorkFolder(work: string): void {
  const dev = join(work, "dev");
  const names = readdirSync(work);
  if (names.join() === "dev" && lstatSync(dev).isDirectory() && readdirSync(dev).join() === streams.join()) {
    return;
  }
  chmodSync(work, 0o700);
  for (const name of names) removeTree(join(work, name));
  mkdirSync(dev);
  for (const stream of streams) symlinkSync(`/dev/${stream}`, join(dev, stream));
}
