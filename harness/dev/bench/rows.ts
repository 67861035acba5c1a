import { MiB } from "../../model/limits.ts";
import { formatNumber, formatSize, formatTime } from "../../model/units.ts";
import type { Stopwatch } from "./measure.ts";

export interface Row {
  work: string;
  measured: string;
  figure: string;
  target?: string;
  isMet?: boolean;
}

export type Work = (watch: Stopwatch) => Row[] | Promise<Row[]>;

export function ratio(
  work: string,
  measured: string,
  value: number,
  bound: "at least" | "at most",
  target: number,
): Row {
  const isMet = bound === "at least" ? value >= target : value <= target;
  return {
    work,
    measured,
    figure: `${value.toFixed(value < 10 ? 2 : 1)}×`,
    target: `${bound} ${target}×`,
    isMet,
  };
}

export function memory(work: string, bytes: number): Row {
  return {
    work,
    measured: "the judge's own peak",
    figure: formatSize(bytes),
    target: "under 200 MB",
    isMet: bytes < 200 * MiB,
  };
}

export function against(ours: number, theirs: number): string {
  return `${formatTime(ours)} against ${formatTime(theirs)}`;
}

/** Given cases a millisecond. */
export function rates(work: string, ours: number, loop: number, target: number): Row {
  const measured = `${formatNumber(Math.round(1000 * ours))} against ${(1000 * loop).toFixed(1)} cases a second`;
  return ratio(work, measured, ours / loop, "at least", target);
}
