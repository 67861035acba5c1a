import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../dev/testing/folder.ts";
import { packageFile } from "../files/package.ts";

test("a launcher whose judge died before it was ready still removes its folder", async () => {
  const scratch = folderWith();
  const launcher = spawn(process.execPath, [packageFile("dist/portable-launcher.cjs"), scratch]);
  for (const stream of launcher.stdio) stream.destroy();
  expect(await once(launcher, "exit")).toEqual([0, null]);
  expect(existsSync(scratch)).toBe(false);
});
