import { InvalidArgumentError } from "commander";
import { largestLimits } from "../model/limits.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function quantity(units: Record<string, number>, most: number, advice: string): (text: string) => number {
  return (text) => {
    const [, amount, unit = ""] =
      text
        .trim()
        .toLowerCase()
        .match(/^(\d*\.?\d+)\s*([a-z]*)$/) ?? [];
    const value = Number(amount) * units[unit];
    if (value > 0 && value <= most) return Number(value.toPrecision(12));
    throw new InvalidArgumentError(advice);
  };
}

const times = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

export const timeLimit = quantity(
  times,
  largestLimits.timeLimitMs,
  "Give a time with its unit, such as 2s or 500ms, up to 1h.",
);
export const duration = quantity(times, Infinity, "Give a time with its unit, such as 30s or 5m.");

export const sizeMiB = quantity(
  {
    b: 2 ** -20,
    k: 2 ** -10,
    kb: 2 ** -10,
    kib: 2 ** -10,
    m: 1,
    mb: 1,
    mib: 1,
    g: 1024,
    gb: 1024,
    gib: 1024,
  },
  largestLimits.memoryLimitMiB,
  "Give a size with its unit, such as 256MB or 1GB, up to 1024GB.",
);

export function tolerance(text: string): number {
  if (/^\d*\.?\d+(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number that is not negative, such as 1e-6.");
}

export function shard(text: string): { index: number; total: number } {
  const [index, total] = text
    .match(/^(\d+)\/(\d+)$/)
    ?.slice(1)
    .map(Number) ?? [0, 0];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function inputSize(text: string): "small" | "max" | number {
  if (text === "small" || text === "max") return text;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give small, max or a whole number.");
}
