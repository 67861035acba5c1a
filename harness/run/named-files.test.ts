import { expect, test } from "vitest";
import { judge, report } from "../dev/testing/command.ts";
import { folderWith, within } from "../dev/testing/folder.ts";
import { payload } from "../dev/testing/layouts.ts";
import { needing } from "../dev/testing/needs.ts";
import { manifest, right, sumCase, sumProblem, sumProperties } from "../dev/testing/sum.ts";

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
