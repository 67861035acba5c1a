import { expect, test } from "vitest";
import { report } from "../dev/testing/command.ts";
import { folderWith } from "../dev/testing/folder.ts";
import { needing } from "../dev/testing/needs.ts";
import { manifest, right, sumCases, sumProblem } from "../dev/testing/sum.ts";

async function resultOf(expected, name, source) {
  return (await report(folderWith({ "1.in": "\n", "1.out": expected, [name]: source }), `test ${name}`))
    .result;
}

test.each([
  ["346269\n", "1346269", "modulo 1,000,000."],
  ["1000000006\n", "-1", "modulo 1,000,000,007"],
  ["9007199254740993\n", "9007199254740992", "2^53"],
  ["1000000000000000000000\n", "1e+21", "2^53"],
  ["3000000000\n", "-1294967296", "32-bit"],
  ["123\n", "123n", "BigInt"],
  ["1 2\n", "[ 1, 2 ]", "array"],
  ["a\nb\n", "b\na", "another order"],
  ["7\n", "n = 3\n7", "debug"],
  ["YES\n", "Yes", "case"],
  ["1 2\n", "1\n2", "layout"],
  ["1\n", "", "printed nothing"],
  ["6\n", "7", undefined],
  ["6\n", "1006", undefined],
  ["7\n", "7\n8", undefined],
  ["9007199254740993\n", "9007299254740993", undefined],
  ["1 2\n", "[ 1, 3 ]", undefined],
])("%j printed as %j hints at %s", async (expected, actual, hint) => {
  const { hints } = await resultOf(expected, "a.js", `process.stdout.write(${JSON.stringify(actual)})`);
  expect(hints).toEqual(hint ? [expect.stringContaining(hint)] : []);
});

for (const [tool, name, source, hint] of [
  ["node", "a.js", "(function down() { down(); })();", "Stack overflow"],
  ["node", "b.js", 'require("fs").readFileSync("./input.txt");', "opens ./input.txt"],
  ["python3", "a.py", "def down():\n    down()\ndown()", "setrecursionlimit"],
  ["python3", "b.py", 'open("input.txt")', "opens input.txt"],
  [
    "gcc",
    "a.c",
    "int down(int n) { volatile int pad[9]; pad[0] = n; return down(n + 1) + pad[0]; }\nint main() { return down(0); }",
    "Stack overflow",
  ],
  [
    "gcc",
    "b.c",
    '#include <stdio.h>\nint main() { freopen("input.txt", "r", stdin); puts("0"); }',
    "opens input.txt",
  ],
  ["gcc", "c.c", "int main() { *(volatile int *)0 = 1; }", undefined],
]) {
  needing(tool, () => {
    test(`${name} hints at ${hint}`, async () => {
      expect((await resultOf("1\n", name, source)).hints).toEqual(
        hint ? [expect.stringContaining(hint)] : [],
      );
    });
  });
}

test("Baekjoon's bonus applies unless a flag or the problem says otherwise", async () => {
  const folder = folderWith({
    ...sumProblem("usual", { "problem.json": manifest({ profile: "baekjoon" }) }),
    ...sumProblem("strict", { "problem.json": manifest({ profile: "baekjoon", languageBonus: false }) }),
  });
  const limits = async (args) => Object.values((await report(folder, `test ${args}`)).result.limits);
  expect(await limits("usual")).toEqual([8000, 512]);
  expect(await limits("usual --time-limit 1.5s")).toEqual([1500, 512]);
  expect(await limits("usual --profile plain")).toEqual([2000, 256]);
  expect(await limits("strict")).toEqual([2000, 256]);
});

test("built-ins that Node 16 lacks are warned of under baekjoon only", async () => {
  const folder = folderWith({
    ...sumCases,
    "a.js": `${right}[].toSorted(); // [].findLast()\n({ union(a) {} }).union();`,
  });
  expect((await report(folder, "test a.js --profile baekjoon")).result).toMatchObject({
    verdict: "AC",
    hints: [expect.stringContaining("toSorted")],
  });
  expect((await report(folder, "test a.js")).result.hints).toEqual([]);
});
