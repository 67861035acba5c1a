import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readJson } from "../../files/data.ts";
import { isFolder } from "../../files/paths.ts";
import type { Problem } from "../../model/problem.ts";
import { readPayload } from "./companion.ts";

/**
 * CPH's files for a source. Their names hold a hash of its path, which goes stale when a folder moves,
 * so the one with the present hash is preferred, and otherwise all that differ are candidates.
 */
export function cphFilesFor(source: string): string[] {
  const folder = join(dirname(source), ".cph");
  const prefix = `.${basename(source)}_`.normalize();
  const files = (isFolder(folder) ? readdirSync(folder) : [])
    .filter(
      (name) =>
        name.normalize().startsWith(prefix) && /^[^._]+\.prob$/.test(name.normalize().slice(prefix.length)),
    )
    .map((name) => join(folder, name));
  const current = files.filter((file) =>
    file.endsWith(`_${createHash("md5").update(source).digest("hex")}.prob`),
  );
  if (current.length > 0 || files.length < 2) return current.length > 0 ? current : files;
  const newestLast = files.sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs);
  return [...new Map(newestLast.map((file) => [JSON.stringify(readCph(file).cases), file])).values()];
}

export function readCph(file: string): Problem {
  const folder = dirname(file);
  return { ...readPayload(readJson(file), file), casesFolder: folder, folder: dirname(folder) };
}
