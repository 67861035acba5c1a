/** What the first rule depends on, in a makefile that gcc, clang or rustc wrote. */
export function prerequisites(makefile: string): string[] {
  const [rule] = makefile.replaceAll("\\\n", " ").split("\n");
  const words = rule.slice(rule.indexOf(":") + 1).match(/(?:\\ |[^ ])+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #:])|\$(\$)/g, "$1$2"));
}
