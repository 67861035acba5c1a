import { closest, distance } from "fastest-levenshtein";

/** A sentence to append to an error, or nothing when no known word is near. */
export function didYouMean(word: string, known: string[]): string {
  if (known.length === 0) return "";
  const lower = word.toLowerCase();
  const containing = known.find((each) => word.length >= 4 && each.toLowerCase().includes(lower));
  const nearest = closest(word, known);
  const isNear = distance(word, nearest) <= Math.max(2, word.length / 2);
  const suggestion = containing ?? (isNear ? nearest : undefined);
  return suggestion === undefined ? "" : ` Did you mean "${suggestion}"?`;
}
