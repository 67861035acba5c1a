import { expect, test } from "vitest";
import { parse } from "yaml";
import { judge, report } from "../../dev/testing/command.ts";
import { folderWith, read, snapshot, within } from "../../dev/testing/folder.ts";
import { payload } from "../../dev/testing/layouts.ts";
import { needing } from "../../dev/testing/needs.ts";
import {
  js,
  manifest,
  right,
  subtlyWrong,
  sumCase,
  sumProblem,
  sumProperties,
  sumValidator,
  wrong,
} from "../../dev/testing/sum.ts";
import { packageFile } from "../../files/package.ts";
import { readText } from "../../files/text.ts";

const solution = (tag, name) =>
  `<solution tag="${tag}"><source path="solutions/${name}" type="js"/></solution>`;
const polygon = within("sum", {
  "problem.xml": `<?xml version="1.0"?>
<problem revision="1" short-name="a-plus-b">
  <names><name language="english" value="A &amp; B"/></names>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 20 22"/><test method="generated" cmd="gen 7 8"/><test method="manual"/></tests>
  </testset></judging>
  <files><executables><executable><source path="files/gen.js"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.js"/></checker>
    <validators><validator><source path="files/valid.js"/></validator></validators>
    <solutions>${solution("wrong-answer", "wrong.js")}${solution("main", "main.js")}${solution("do-not-run", "x.js")}</solutions>
  </assets>
</problem>`,
  "tests/01": "1 2\r\n",
  "tests/01.a": "3\r\n",
  "files/gen.js": 'console.log(process.argv.slice(2).join(" "));',
  "files/valid.js": sumValidator,
  "files/check.js":
    'const [, out, ans] = process.argv.slice(2).map((f) => Number(require("fs").readFileSync(f, "utf8")));\nprocess.exit(out === ans ? 0 : 1);',
  "solutions/main.js": right,
  "solutions/wrong.js": wrong,
  "solutions/x.js": "",
});

test("a Polygon package is tested, stressed, verified and imported", async () => {
  const folder = folderWith({ ...polygon, "mine.js": subtlyWrong, ...sumProblem("other") });
  const { result } = await report(folder, "test sum mine.js --runs 0");
  expect(result).toMatchObject({
    problem: "a-plus-b",
    verdict: "AC",
    limits: { timeLimitMs: 1500, memoryLimitMiB: 256 },
  });
  expect(result.cases.map(({ name }) => name)).toEqual(["tests/01", "tests/02", "tests/03"]);
  expect(result.notes.join()).toContain("tests 04");
  expect((await report(folder, "stress sum mine.js --runs 60 --seed 1")).result.counterexample.input).toMatch(
    /^3[1-9] 0|^[4-9]\d \d/,
  );
  const { results, ok } = await report(folder, "verify sum --runs 0");
  expect([ok, ...results.map(({ verdict }) => verdict)]).toEqual([true, "AC", "WA", null]);
  expect((await judge(folder, "import sum")).status).toBe(0);
  expect(read(folder, "cases/a-plus-b/imported/02.in")).toBe("20 22\n");
  expect((await report(folder, "verify a-plus-b --runs 0")).ok).toBe(true);
});

test("where a Polygon package's main solution does not compile, an accepted one gives the answers", async () => {
  const folder = folderWith({
    ...polygon,
    "sum/problem.xml": polygon["sum/problem.xml"].replace("do-not-run", "accepted"),
    "sum/solutions/main.js": "}",
    "sum/solutions/x.js": right,
    "mine.js": "console.log(3)",
  });
  const { result } = await report(folder, "test sum mine.js --case tests/02");
  expect(result.counterexample).toMatchObject({ verdict: "WA", expected: "42\n" });
});

test("a package may not name files outside itself, and an archive must be unpacked", async () => {
  const xml = polygon["sum/problem.xml"].replace("files/check.js", "../mine.js");
  const folder = folderWith({ ...polygon, "sum/problem.xml": xml, "mine.js": right, "sum.zip": "PK" });
  expect((await report(folder, "test sum")).error).toContain("no file of the package");
  const escaping = polygon["sum/problem.xml"].replace('input-file=""', 'input-file="../../in"');
  expect((await report(folderWith({ ...polygon, "sum/problem.xml": escaping }), "test sum")).error).toContain(
    "with no folder",
  );
  expect((await report(folder, "test sum.zip mine.js")).error).toContain("Unpack it first");
});

needing("rustc", () => {
  test("cargo-compete's cases, limit and tolerance are read", async () => {
    const suite = `type: Batch\ntimelimit: 1s 500ms\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: 1e-6
cases:\n  - name: sample1\n    in: |\n      1 2\n    out: |\n      3.0000001\nextend:\n  - type: Text\n    path: "./a"\n`;
    const files = {
      "testcases/a.yml": suite,
      "testcases/a/in/x.txt": "0 3\n",
      "testcases/a/out/x.txt": "3\n",
    };
    const { result } = await report(
      folderWith({ ...files, "src/bin/a.rs": 'fn main() { println!("3"); }' }),
      "test src/bin/a.rs",
    );
    expect([result.verdict, result.cases.length, result.limits.timeLimitMs]).toEqual(["AC", 2, 1500]);
  });
});

const onFiles = `const fs = require("fs");
fs.writeFileSync("sum.out", String(eval(fs.readFileSync("sum.in", "utf8").replace(" ", "+"))));`;

test("named files come from a flag, a manifest or a payload", async () => {
  const named = {
    input: { type: "file", fileName: "sum.in" },
    output: { type: "file", fileName: "sum.out" },
  };
  const folder = folderWith({
    ...within("loose", sumCase),
    ...sumProblem("sum", {
      "problem.json": manifest({ inputFile: "sum.in", outputFile: "sum.out" }),
      "properties.ts": sumProperties,
    }),
    "usaco.json": payload(named),
    "files.js": onFiles,
    "streams.js": right,
  });
  for (const args of [
    "loose files.js --files sum.in,sum.out",
    "sum files.js --runs 3",
    "usaco.json files.js",
  ])
    expect((await report(folder, `test ${args}`)).result.verdict, args).toBe("AC");
  expect((await report(folder, "test usaco.json streams.js")).result).toMatchObject({
    verdict: "WA",
    hints: [expect.stringContaining("writes sum.out")],
  });
  expect((await judge(folder, "run files.js --files sum.in,sum.out", { stdin: "4 5" })).stdout).toBe("9");
  expect((await report(folder, "test loose files.js --files ../in,out")).error).toContain("no folder");
});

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

needing("g++", () => {
  test("USACO's setIO is told of --files, and of a name that it does not use", async () => {
    const source = `#include <cstdio>\n#include <string>
void setIO(std::string s) { freopen((s + ".in").c_str(), "r", stdin); freopen((s + ".out").c_str(), "w", stdout); }
int main() { setIO("add"); puts("3"); }`;
    const folder = folderWith({ ...sumCase, "a.cpp": source });
    const hintsWith = async (flags) => (await report(folder, `test a.cpp${flags}`)).result.hints.join();
    expect(await hintsWith("")).toMatch(/opens add\.in.*--files/);
    expect(await hintsWith(" --files add.in,ad.out")).toContain("never names ad.out");
  });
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

test("verify says when the stored cases are too weak, and --save mends that", async () => {
  const folder = folderWith(
    sumProblem("sum", { "properties.ts": sumProperties, "solutions/wrong-answer/subtle.js": subtlyWrong }),
  );
  const notesOf = async (flags) =>
    (await report(folder, `verify sum${flags}`)).results.flatMap(({ notes }) => notes).join();
  const before = snapshot(folder);
  expect(await notesOf("")).toMatch(/Only a generated case rejects subtle\.js.*--save/);
  expect(snapshot(folder)).toEqual(before);
  expect(await notesOf(" --save")).toContain("Saved cases/sum/regression/");
  expect(await notesOf("")).toBe("");
  expect((await report(folder, "verify sum --runs 0")).ok).toBe(true);
});
