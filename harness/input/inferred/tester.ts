export type Outcome = "fails" | "passes" | "invalid";

/** Tries candidates, until its budget is spent. */
export interface Tester {
  test(candidate: string): Promise<Outcome>;
  isSpent(): boolean;
  /**
   * Told of each candidate that is made, tested or not: on a long input, making them is the cost.
   * `length` is that of the input that it was made from.
   */
  considered?(length: number, candidateLength: number): void;
}
