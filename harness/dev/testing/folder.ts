import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../files/content.ts";
import { packageFile } from "../../files/package.ts";
import { isFile } from "../../files/paths.ts";
import { replaceFile } from "../../files/write.ts";

export type Files = Record<string, string | Buffer>;

/** A new folder that holds these files. It is removed when the whole run ends. */
export function folderWith(files: Files = {}): string {
  const folder = mkdtempSync(join(process.env.JUDGE_TEST_ROOT as string, "t"));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) replaceFile(join(folder, path), content);
}

export function read(folder: string, path: string): string {
  return readFileSync(join(folder, path), "utf8");
}

/** Every file below a folder, hidden ones too, with a hash of each. */
export function snapshot(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    isFile(join(folder, path)),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, hashOf({ path: join(folder, path) })]));
}

export function within(prefix: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [join(prefix, path), content]));
}

export function fixture(path: string): string {
  return packageFile(join("harness/dev/fixtures", path));
}
