import { codeOnly } from "../../files/code.ts";

const newerMethods =
  "toSorted toReversed toSpliced with findLast findLastIndex isWellFormed toWellFormed union intersection " +
  "symmetricDifference isSubsetOf isSupersetOf isDisjointFrom";
const newerFunctions =
  "structuredClone Object.groupBy Map.groupBy Array.fromAsync Promise.withResolvers Promise.try Iterator.from";

/** A warning for each built-in that the code calls and Node 16, which Baekjoon runs, lacks. */
export function node16Warnings(text: string): string[] {
  const code = codeOnly(text);
  const definesItself = (name: string): boolean =>
    new RegExp(`(?<![.\\w])${name}\\s*(?:\\([^()]*\\)\\s*[:{]|[:=])|prototype\\.${name}\\s*=`).test(code);
  const calls = (pattern: string): boolean => new RegExp(`${pattern}\\s*\\(`).test(code);
  return [
    ...newerMethods.split(" ").filter((name) => calls(`\\.${name}`)),
    ...newerFunctions.split(" ").filter((name) => calls(`(?<![.\\w])${name}`)),
  ]
    .filter((name) => !definesItself(name))
    .map((name) => `${name}() does not exist in Node 16, which Baekjoon runs: there it is a runtime error.`);
}

/** What Baekjoon would refuse in a Java source that runs well here. */
export function baekjoonJavaWarnings(text: string): string[] {
  const code = codeOnly(text);
  return [
    ...(/\bclass\s+Main\b/.test(code)
      ? []
      : ["Baekjoon runs the class Main: rename yours before you submit."]),
    ...(/^\s*package\s/m.test(code)
      ? ["Baekjoon does not allow a package line: remove it before you submit."]
      : []),
  ];
}

/** The data file that a source opens by name, if it does. */
export function localFileOpened(text: string): string | undefined {
  const code = text
    .replace(/^\s*(?:\/\/|#(?!if|else|endif)).*/gm, "")
    .replace(/#if(?:ndef ONLINE_JUDGE|def \w+)[\s\S]*?#e(?:ndif|lse)/g, "");
  const opening =
    /\b(?:readFileSync|createReadStream|f?(?:re)?open|ifstream(?:\s+\w+)?|File(?:InputStream|Reader)?)\s*\([^\n;]*?["'`]([^"'`\n]+\.(?:txt|in|inp|dat))["'`]/;
  // As in setIO("pails"), which adds the extension to its argument.
  const [, extension] =
    code.match(/\b(?:freopen|open|ifstream(?:\s+\w+)?)\s*\(+\s*\w+\s*\+\s*"(\.(?:txt|in|inp|dat))"/) ?? [];
  const stem = extension && code.match(/\b\w*(?:IO|io|[fF]iles?)\s*\(\s*"([\w-]+)"\s*\)/)?.[1];
  return code.match(opening)?.[1] ?? (stem ? stem + extension : undefined);
}
