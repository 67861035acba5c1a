import { expect, test } from "vitest";
import { judge, report } from "../../dev/testing/command.ts";
import { folderWith, read, within } from "../../dev/testing/folder.ts";
import { right, subtlyWrong, sumProblem, sumValidator, wrong } from "../../dev/testing/sum.ts";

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
