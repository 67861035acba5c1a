import type { Parse } from "./format.ts";
import type { Lines } from "./text.ts";

/** A candidate, not made until it is wanted. */
export type Edit = () => Lines;

/** One way to make an input smaller, boldest first. It cuts nothing into more than `effort` pieces. */
export type Pass = (parse: Parse, effort: number) => Generator<Edit>;
