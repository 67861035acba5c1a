import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { expect, test } from "vitest";
import { judge, report } from "../../dev/testing/command.ts";
import { fixture, folderWith, read } from "../../dev/testing/folder.ts";
import { needing } from "../../dev/testing/needs.ts";
import { js, manifest, sumProperties } from "../../dev/testing/sum.ts";
import { list } from "../../files/paths.ts";

const workspace = (more) =>
  folderWith({
    ...more,
    "problems/sum/problem.json": manifest(),
    "problems/sum/properties.ts": sumProperties,
  });
const fixtures = ["forms", "warm", "misbehaves"].flatMap((name) => list(fixture(name)).files);

/** What must come out, so that the two ways cannot agree on a wrong verdict. The rest are AC. */
const rejected = {
  WA: /^(?:wrong(?!-layout)|buffer-is|asks-for|prints-binary)/,
  PE: /^wrong-layout/,
  RE: /^(?:rejects|sets-exit|throws|raises|exit-status|aborts)/,
  MLE: /^eats/,
  OLE: /^floods-stdout/,
  TLE: /spins|sleeps|ignores/,
};

function compareWays(file) {
  const name = basename(file);
  const expected = Object.keys(rejected).find((verdict) => rejected[verdict].test(name)) ?? "AC";
  test(`${name} is ${expected} both warm and isolated`, async () => {
    // verify does not shrink the failure of a solution with this label, which keeps the test quick.
    const folder = workspace({ [`problems/sum/solutions/rejected/${name}`]: readFileSync(file) });
    const args = [
      "verify",
      "sum",
      "--runs",
      "8",
      "--memory-limit",
      "128MB",
      "--time-limit",
      expected === "TLE" ? "200ms" : "10s",
    ];
    for (const way of [[], ["--isolate"]]) {
      expect((await report(folder, [...args, ...way])).result.verdict, `${way}`).toBe(expected);
    }
  });
}

fixtures.filter((file) => extname(file) !== ".py").forEach(compareWays);
needing("python3", () => fixtures.filter((file) => extname(file) === ".py").forEach(compareWays));

needing("python3", () => {
  test("Python's cases share a parent, unless isolated", async () => {
    const log = folderWith();
    const source = `import sys\nopen("${log}/runs", "a").write("warm " if "json" in sys.modules else "real ")\nprint(sum(map(int, input().split())))\n`;
    await judge(workspace(), ["test", "sum", `${folderWith({ "a.py": source })}/a.py`, "--runs", "100"]);
    expect(read(log, "runs").match(/warm/g).length).toBeGreaterThan(80);
  });
});

test("a warm pass is checked, and a real process has the last word", async () => {
  const isWarm = 'new Error().stack.includes("vm-server")';
  const folder = folderWith({
    "real-wrong.js": js(`console.log(${isWarm} ? a + b : -1);`),
    "real-right.js": js(`console.log(${isWarm} ? -1 : a + b);`),
  });
  expect((await report(workspace(), `test sum ${folder}/real-wrong.js --runs 20`)).result.verdict).toBe("WA");
  const { result } = await report(workspace(), `test sum ${folder}/real-right.js --runs 20`);
  expect(result).toMatchObject({
    verdict: "AC",
    property: { runs: 20 },
    notes: [expect.stringContaining("disagreed"), expect.stringContaining("untested")],
  });
});
