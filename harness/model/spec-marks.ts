/** The comments by which a draft admits what it does not know. */
export const notUnderstoodMark = "# not understood:";
export const guessMark = "# guess";
