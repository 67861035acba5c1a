import type { Comparison } from "../../model/comparison.ts";
import type { Content } from "../../model/content.ts";
import { type Cursor, END, withCursors } from "./cursor.ts";
import { Gap, gapRules } from "./gap.ts";
import { tokenMatcher } from "./token.ts";

export interface Mismatch {
  verdict: "WA" | "PE";
  expectedOffset: number;
  actualOffset: number;
}

/**
 * Compares in one pass and bounded memory. Both sides are read as tokens with gaps of whitespace
 * between them: a token that differs is WA, and if none does, a gap that breaks the rule is PE.
 */
export function compare(expected: Content, actual: Content, comparison: Comparison): Mismatch | undefined {
  const byteMismatch = firstDifferentByte(expected, actual);
  if (byteMismatch === undefined) return undefined;
  const mismatch = withCursors(expected, actual, (want, got) => compareTokens(want, got, comparison));
  if (comparison.mode === "exact" && !hasTolerance(comparison) && mismatch?.verdict !== "WA") {
    return { verdict: "PE", expectedOffset: byteMismatch, actualOffset: byteMismatch };
  }
  return mismatch;
}

export function isIdentical(one: Content, other: Content): boolean {
  return firstDifferentByte(one, other) === undefined;
}

function hasTolerance(comparison: Comparison): boolean {
  return comparison.absoluteTolerance !== undefined || comparison.relativeTolerance !== undefined;
}

function firstDifferentByte(one: Content, other: Content): number | undefined {
  return withCursors(one, other, (left, right) => {
    while (left.byte !== END && right.byte !== END) {
      const length = Math.min(left.ahead.length, right.ahead.length);
      if (left.ahead.compare(right.ahead, 0, length, 0, length) !== 0) break;
      left.advance(length);
      right.advance(length);
    }
    for (; left.byte === right.byte; left.advance(), right.advance()) {
      if (left.byte === END) return undefined;
    }
    return left.offset;
  });
}

function compareTokens(want: Cursor, got: Cursor, comparison: Comparison): Mismatch | undefined {
  const tokensMatch = tokenMatcher(comparison, hasTolerance(comparison));
  const gapsMatch = gapRules[comparison.mode];
  const [wantGap, gotGap] = [new Gap(), new Gap()];
  let layout: Mismatch | undefined;
  for (;;) {
    wantGap.read(want);
    gotGap.read(got);
    const hasEnded = want.byte === END && got.byte === END;
    if (!layout && !gapsMatch(wantGap, gotGap)) {
      // Kattis has no verdict for layout.
      const verdict = comparison.mode === "spacing" ? "WA" : "PE";
      layout = { verdict, expectedOffset: wantGap.start, actualOffset: gotGap.start };
    }
    if (hasEnded) return layout;
    const [expectedOffset, actualOffset] = [want.offset, got.offset];
    if (!tokensMatch(want, got)) return { verdict: "WA", expectedOffset, actualOffset };
  }
}
