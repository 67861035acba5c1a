/** The problem that most tests use: add up the numbers of the input. */
import { type Files, within } from "./folder.ts";

export const sumCase: Files = { "1.in": "1 2\n", "1.out": "3\n" };
export const sumCases: Files = { ...sumCase, "2.in": "20 22\n", "2.out": "42\n" };

/** A JavaScript program that runs `body` with the numbers in `numbers`, the first two in `a` and `b`. */
export function js(body: string): string {
  return `const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\nconst [a, b] = numbers;\n${body}\n`;
}

export const right: string = js("console.log(a + b);");
export const wrong: string = js("console.log(a * b);");
/** Passes `sumCases`. */
export const subtlyWrong: string = js("console.log(a > 30 ? 0 : a + b);");

export const sumProperties = `import fc from "fast-check";
export const input = fc.tuple(fc.nat(999), fc.nat(999)).map(([a, b]) => a + " " + b + "\\n");
export const answer = (text: string) => String(text.split(" ").map(Number).reduce((a, b) => a + b));
export const validate = (text: string) => (/^(0|[1-9]\\d{0,2}) (0|[1-9]\\d{0,2})\\n$/.test(text) ? undefined : "two numbers below 1000");
`;

export const sumGenerator =
  'const seed = Number(process.argv[2]);\nconsole.log(10 + ((seed * 37) % 90) + " " + (10 + ((seed * 53) % 90)));\n';
export const sumValidator =
  'process.exit(/^(0|[1-9]\\d?) (0|[1-9]\\d?)\\n$/.test(require("fs").readFileSync(0, "utf8")) ? 0 : 1);\n';

export function manifest(more: object = {}): string {
  return JSON.stringify({ format: 1, title: "Sum", timeLimitMs: 2000, memoryLimitMiB: 256, ...more });
}

/** The files of a workspace problem. `own` go in its folder. */
export function sumProblem(id: string, own: Files = {}): Files {
  return {
    ...within(`problems/${id}`, { "problem.json": manifest(), "solution.js": right, ...own }),
    ...within(`cases/${id}/sample`, sumCases),
  };
}
