import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { removeTree } from "../files/write.ts";
import { sum } from "../model/collections.ts";
import { errorCode, JudgeError } from "../model/error.ts";
import { MiB } from "../model/limits.ts";

/** Another judge may be running what was used this recently, so it is never evicted. */
const inUseMs = 10 * 60_000;

/** Ours are the only names touched, since the user may have named a folder that holds other things. */
const ourNames = /^(?:[a-z]+-[0-9a-f]{32}|draft-\w{6})$/;

export function cacheFolder(): string {
  const { JUDGE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (JUDGE_CACHE_DIR) return resolve(JUDGE_CACHE_DIR);
  const usual = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return join(XDG_CACHE_HOME || join(homedir(), usual), "local-judge");
}

export function cacheLimitBytes(): number {
  const stated = Number(process.env.JUDGE_CACHE_MB);
  return (stated > 0 ? stated : 1024) * MiB;
}

/**
 * The folder of that name, filled by `make` unless it is there already. An entry appears whole, by
 * a rename, and never changes, so any number of judges can share the cache without a lock.
 */
export async function cached(name: string, make: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(), name);
  if (existsSync(folder)) {
    markUsed(folder);
    return folder;
  }
  const draft = newDraft();
  try {
    await make(draft);
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    removeTree(draft);
  }
  return folder;
}

function newDraft(): string {
  const root = cacheFolder();
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    return mkdtempSync(join(root, "draft-"));
  } catch (error) {
    const mend = "Set JUDGE_CACHE_DIR to a folder that you can write to.";
    throw new JudgeError(`Cannot write to the build cache in ${root} (${errorCode(error)}). ${mend}`, root);
  }
}

function markUsed(folder: string): void {
  try {
    utimesSync(folder, new Date(), new Date());
  } catch {
    // A read-only cache still serves what it holds.
  }
}

interface Entry {
  folder: string;
  bytes: number;
  usedAtMs: number;
}

function entries(): Entry[] {
  const root = cacheFolder();
  const names = existsSync(root) ? readdirSync(root).filter((name) => ourNames.test(name)) : [];
  return names.flatMap((name) => {
    const folder = join(root, name);
    try {
      const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
      const bytes = sum(paths.map((path) => lstatSync(join(folder, path)).size));
      return [{ folder, bytes, usedAtMs: lstatSync(folder).mtimeMs }];
    } catch {
      // Another judge has just moved or removed it.
      return [];
    }
  });
}

export function cacheBytes(): number {
  return sum(entries().map(({ bytes }) => bytes));
}

/** Evicts the least recently used entries until the cache is within its bound. */
export function trimCache(): void {
  let total = 0;
  for (const entry of entries().sort((a, b) => b.usedAtMs - a.usedAtMs)) {
    total += entry.bytes;
    if (total > cacheLimitBytes() && Date.now() - entry.usedAtMs > inUseMs) evict(entry);
  }
}

export function clearCache(): void {
  entries().forEach(evict);
}

/** By a rename first, so that an interruption cannot leave half an entry under its name. */
function evict({ folder }: Entry): void {
  const bin = newDraft();
  try {
    renameSync(folder, join(bin, "evicted"));
  } catch {
    // Another judge got there first.
  }
  removeTree(bin);
}
