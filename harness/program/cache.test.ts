import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judge, report } from "../dev/testing/command.ts";
import { folderWith, writeFiles } from "../dev/testing/folder.ts";
import { js, right, sumCases } from "../dev/testing/sum.ts";

const builds = (cache) => readdirSync(cache).filter((name) => name.startsWith("build-"));

test("a build follows the content of what it imports", async () => {
  const folder = folderWith({
    ...sumCases,
    "a.ts": `import { add } from "./lib/add.js";\n${js("console.log(add(a, b));")}`,
  });
  const env = { JUDGE_CACHE_DIR: join(folderWith(), "cache") };
  const verdicts = [];
  for (const operator of ["+", "*", "+"]) {
    writeFiles(folder, { "lib/add.ts": `export const add = (a: number, b: number) => a ${operator} b;` });
    verdicts.push((await report(folder, "test a.ts", { env })).result.verdict);
  }
  expect(verdicts).toEqual(["AC", "WA", "AC"]);
  expect(builds(env.JUDGE_CACHE_DIR)).toHaveLength(2);
  expect(statSync(env.JUDGE_CACHE_DIR).mode & 0o777).toBe(0o700);
});

test("several judges can fill one empty cache at once", async () => {
  const [folder, env] = [folderWith({ ...sumCases, "a.ts": right }), { JUDGE_CACHE_DIR: folderWith() }];
  const ended = await Promise.all([1, 2, 3, 4].map(() => report(folder, "test a.ts", { env })));
  expect(ended.map(({ result }) => result.verdict)).toEqual(["AC", "AC", "AC", "AC"]);
  expect(readdirSync(env.JUDGE_CACHE_DIR).filter((name) => !name.startsWith("launcher-"))).toHaveLength(1);
});

test("the cache keeps to its bound and can be cleared, sparing what is not its own", async () => {
  const old = `build-${"0".repeat(32)}`;
  const cache = folderWith({ [`${old}/main`]: Buffer.alloc(2_000_000), "notes.txt": "mine" });
  utimesSync(join(cache, old), 0, 0);
  const env = { JUDGE_CACHE_DIR: cache, JUDGE_CACHE_MB: "1" };
  await judge(folderWith({ ...sumCases, "a.js": right }), "test a.js", { env });
  expect(builds(cache)).toEqual([expect.not.stringMatching(old)]);
  expect((await judge(cache, "doctor", { env })).stdout).toMatch(/cache +\S+\s+\d.* of 1 MB/);
  await judge(cache, "doctor --clear-cache", { env });
  expect(readdirSync(cache)).toEqual(["notes.txt"]);
});
