import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { report } from "../dev/testing/command.ts";
import { folderWith, writeFiles } from "../dev/testing/folder.ts";
import { needing, underBothRunners } from "../dev/testing/needs.ts";
import { js, right, subtlyWrong, sumCases, sumProblem, sumProperties } from "../dev/testing/sum.ts";

/** Prints the sum only if `attempt` throws. */
const rightIfRefused = (attempt) =>
  js(`try { ${attempt}; console.log("allowed"); } catch { console.log(a + b); }`);

async function verdictsWithAndWithout(folder, args, env) {
  const confined = await report(folder, `${args} --sandbox`, { env });
  return [confined.result.verdict, (await report(folder, args, { env })).result.verdict];
}

needing("bwrap", () => {
  underBothRunners((env) => {
    test("a solution sees neither the answers nor the home folder", async () => {
      const [folder, HOME] = [folderWith(sumCases), folderWith({ "secret.txt": "x" })];
      writeFiles(folder, {
        "answers.js": rightIfRefused(`require("fs").readFileSync(${JSON.stringify(join(folder, "1.out"))})`),
        "home.js": rightIfRefused(`require("fs").readFileSync(${JSON.stringify(join(HOME, "secret.txt"))})`),
      });
      expect(await verdictsWithAndWithout(folder, "test answers.js", env)).toEqual(["AC", "WA"]);
      expect(await verdictsWithAndWithout(folder, "test home.js", { ...env, HOME })).toEqual(["AC", "WA"]);
    });
  });

  test("a solution cannot reach a server on loopback", async () => {
    const server = createServer((socket) => socket.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const source = js(
      `require("net").connect(${server.address().port}, "127.0.0.1", () => console.log("allowed")).on("error", () => console.log(a + b));`,
    );
    expect(await verdictsWithAndWithout(folderWith({ ...sumCases, "a.js": source }), "test a.js")).toEqual([
      "AC",
      "WA",
    ]);
  });

  test("a solution cannot change its own build", async () => {
    const folder = folderWith({
      ...sumCases,
      "a.js": rightIfRefused('require("fs").writeFileSync(__dirname + "/mark", "")'),
    });
    expect(await verdictsWithAndWithout(folder, "test a.js")).toEqual(["AC", "WA"]);
  });

  test("properties.ts and a checker are confined, and still work", async () => {
    const outside = folderWith();
    const writeOutside = (name) =>
      `try { require("fs").writeFileSync(${JSON.stringify(join(outside, name))}, ""); } catch {}\n`;
    const checker =
      'const read = (at) => Number(require("fs").readFileSync(process.argv[at], "utf8"));\nprocess.exit(read(3) === read(4) ? 0 : 1);';
    const folder = folderWith({
      ...sumProblem("sum", {
        "properties.ts": writeOutside("properties") + sumProperties,
        "solution.js": subtlyWrong,
      }),
      "check.js": writeOutside("checker") + checker,
    });
    expect((await report(folder, "test sum --sandbox")).result.counterexample.input).toBe("31 0\n");
    expect((await report(folder, "test sum --sandbox --samples --checker check.js")).result.verdict).toBe(
      "AC",
    );
    expect(["properties", "checker"].filter((name) => existsSync(join(outside, name)))).toEqual([]);
  });

  needing("gcc", () => {
    test("a build cannot read an answer, and the figures are the program's own", async () => {
      const folder = folderWith({
        "1.in": "1 2\n",
        "1.out": "3\n",
        "plain.c": '#include <stdio.h>\nint main() { puts("3"); }',
      });
      writeFiles(folder, {
        "peek.c": '#include <stdio.h>\nint main() { printf("%d",\n#include "1.out"\n); }',
      });
      expect(await verdictsWithAndWithout(folder, "test peek.c")).toEqual(["CE", "AC"]);
      const [only] = (await report(folder, "test plain.c --sandbox")).result.cases;
      expect(only.verdict).toBe("AC");
      expect(only.peakMemoryBytes).toBeLessThan(5_000_000);
    });
  });
});

test("without bubblewrap nothing runs", async () => {
  const ended = await report(folderWith({ ...sumCases, "a.js": right }), "test a.js --sandbox", {
    env: { PATH: folderWith() },
  });
  expect(ended).toMatchObject({ status: 2, results: [], error: expect.stringContaining("bubblewrap") });
});
