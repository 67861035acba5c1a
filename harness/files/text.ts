import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { JudgeError } from "../model/error.ts";
import { MiB } from "../model/limits.ts";
import { formatSize } from "../model/units.ts";
import { cleanBytes } from "./clean.ts";
import { shown } from "./paths.ts";

export const largestTextBytes = 16 * MiB;

/** A source, manifest or statement, however it was saved: UTF-8, UTF-16, CP949 or Latin-1. */
export function readText(file: string): string {
  if (statSync(file).size > largestTextBytes) {
    throw new JudgeError(
      `${shown(file)} is larger than the limit of ${formatSize(largestTextBytes)}. Is it the right file?`,
      file,
    );
  }
  const bytes = cleanBytes(readFileSync(file));
  if (isUtf8(bytes)) return bytes.toString();
  try {
    return new TextDecoder("euc-kr", { fatal: true }).decode(bytes);
  } catch {
    return bytes.toString("latin1");
  }
}

/** Text for a report: each byte that is not UTF-8 becomes `\xNN`. */
export function escapeBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at];
    const character = bytes.subarray(at, at + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4));
    const isValid = isUtf8(character);
    text += isValid ? character.toString() : `\\x${lead.toString(16)}`;
    at += isValid ? character.length : 1;
  }
  return text;
}

export function cutShort(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
