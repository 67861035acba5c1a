const commentOrString = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** Java or JavaScript with its comments and strings blanked, for searching. Lines keep their numbers. */
export function codeOnly(text: string): string {
  return text.replace(commentOrString, (match) => match.replace(/[^\n]/g, " "));
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]);
}
