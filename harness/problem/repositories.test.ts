import { expect, test } from "vitest";
import { parse } from "yaml";
import { judge, report } from "../dev/testing/command.ts";
import { folderWith, read, snapshot, within } from "../dev/testing/folder.ts";
import { needing } from "../dev/testing/needs.ts";
import { js, right, sumCase, sumProblem, wrong } from "../dev/testing/sum.ts";
import { packageFile } from "../files/package.ts";
import { readText } from "../files/text.ts";

test("a folder's unit tests, empty files and untouched templates are counted, and not judged", async () => {
  const start = js("// Begin here.");
  const folder = folderWith({
    ...within("a", { ...sumCase, "main.js": right, "main.test.js": "test();" }),
    ...within("b", { ...sumCase, "main.js": "\n", "main.test.js": "test();" }),
    ...within("c", { ...sumCase, "main.js": start }),
    ...within("d", { ...sumCase, "main.js": readText(packageFile("harness/jobs/templates/template.js")) }),
    "template/main.js": start,
  });
  const { status, stdout } = await judge(folder, "test .");
  expect(status).toBe(0);
  for (const line of [
    "2 not judged: it is a unit test",
    "2 not judged: it is an untouched template",
    "it is empty",
    "1 accepted, 0 rejected, 5 not judged",
  ])
    expect(stdout).toContain(line);
  expect((await report(folder, "test b/main.js")).result.verdict).toBe("WA");
  const workspace = folderWith(sumProblem("sum"));
  await judge(workspace, ["import", `${folder}/b`]);
  expect(read(workspace, "problems/b/problem.json")).toContain('"format": 1');
});

needing("python3", () => {
  test("a solution that is only named like a unit test is judged", async () => {
    const folder = folderWith({
      ...within("a", { ...sumCase, "test_1.py": "print(4)" }),
      ...within("b", { ...sumCase, "test_sum.py": "def test_sum():\n    assert 1 + 2 == 3\n" }),
    });
    const { results } = await report(folder, "test .");
    expect(results.map(({ verdict }) => verdict)).toEqual(["WA", null]);
  });
});

test("a folder's run takes check_brackets.js for a solution where the cases are its own, and never a module", async () => {
  const folder = folderWith({
    ...within("alone", { ...sumCase, "check_brackets.js": wrong }),
    ...within("flat", {
      "gen_parens.js": wrong,
      "gen_parens.in1": "1 2\n",
      "gen_parens.ans1": "3\n",
      "gen_big.js": wrong,
    }),
    ...within("split", {
      ...within("tests", { ...sumCase, "gen_random.js": wrong }),
      "check_answer.js": wrong,
      "main.js": 'console.log(require("./util"));',
      "util.js": "module.exports = 3;",
    }),
  });
  const { results } = await report(folder, "test .");
  expect(results.map(({ solution, verdict, reason }) => `${solution} ${verdict ?? reason}`).sort()).toEqual([
    "alone/check_brackets.js WA",
    "flat/gen_parens.js WA",
    "split/main.js AC",
    "split/util.js it is a module that another source imports",
  ]);
});

test("solutions with cases under templates/ are judged", async () => {
  const folder = folderWith({
    ...within("a", { ...sumCase, "main.js": right }),
    ...within("templates/sum", { ...sumCase, "main.js": wrong }),
  });
  expect((await report(folder, "test .")).results.map(({ verdict }) => verdict)).toEqual(["AC", "WA"]);
});

test("CompetiTest's cases are only those of the source that they name", async () => {
  const folder = folderWith({
    "A.js": right,
    "A_input0.txt": "1 2\n",
    "A_output0.txt": "3\n",
    "B.js": wrong,
  });
  expect((await report(folder, "test .")).results.map(({ verdict }) => verdict)).toEqual(["AC", null]);
});

test("init --ci in a repository of solutions judges those, with the catalog where they need it", async () => {
  const workflowOf = async (files) => {
    const folder = folderWith(files);
    await judge(folder, "init --ci");
    expect(Object.keys(snapshot(folder)).sort()).toEqual(
      [".github/workflows/judge.yml", ...Object.keys(files)].sort(),
    );
    return read(folder, ".github/workflows/judge.yml");
  };
  const own = await workflowOf(within("abc/a", { ...sumCase, "main.js": wrong }));
  expect([own.includes("judge test . "), own.includes("JUDGE_CATALOG")]).toEqual([true, false]);
  const { steps } = parse(await workflowOf({ "boj/1753.py": "print()" })).jobs.judge;
  expect(steps.slice(-4, -1)).toMatchObject([
    { uses: expect.stringContaining("actions/cache") },
    { run: expect.stringMatching(/git clone[\s\S]*JUDGE_CATALOG/) },
    { run: expect.stringContaining("judge test . ") },
  ]);
});
