import type { Content } from "./content.ts";

/** What an output is judged by. Without a known answer or a judge that needs none, it is not judged. */
export type Answer =
  | { kind: "known"; content: Content }
  /** A checker or an interactor rules without one. */
  | { kind: "notNeeded" }
  /** The oracle or reference did not finish. */
  | { kind: "tooSlow" }
  /** Nothing gives answers. */
  | { kind: "none" };

export function knownAnswer(content: Content): Answer {
  return { kind: "known", content };
}

export function contentOf(answer: Answer): Content | undefined {
  return answer.kind === "known" ? answer.content : undefined;
}

export function isCompared({ kind }: Answer): boolean {
  return kind === "known" || kind === "notNeeded";
}
