import fc from "fast-check";
import { expect, test } from "vitest";
import { report } from "../dev/testing/command.ts";
import { folderWith } from "../dev/testing/folder.ts";
import { manifest, sumProblem } from "../dev/testing/sum.ts";
import { cleanBytes, cleanChunks } from "./clean.ts";
import { escapeBytes } from "./text.ts";

const crlf = (text) => text.replaceAll("\n", "\r\n");
const savings = {
  CRLF: crlf,
  "a BOM": (text) => `\ufeff${text}`,
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "no final newline": (text) => text.slice(0, -1),
};

test("where the chunks fall makes no difference", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "가", "\r", "\n", "😀") }).map((each) => `${each}\n`);
  fc.assert(
    fc.property(text, fc.constantFrom(...Object.values(savings)), fc.nat(20), (clean, save, cut) => {
      const saved = Buffer.from(save(clean));
      const pieces = [saved.subarray(0, 3 + cut), saved.subarray(3 + cut)];
      expect(Buffer.concat([...cleanChunks(pieces)])).toEqual(cleanBytes(saved));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("bytes that are not UTF-8 are escaped, and the rest kept", () => {
  expect(escapeBytes(Buffer.from([0x61, 0xff, 0xea, 0xb0, 0x80, 0xea, 0xb0]))).toBe("a\\xff가\\xea\\xb0");
});

test.each(Object.entries(savings))(
  "cases and manifests saved with %s judge as clean ones do",
  async (_, save) => {
    const same =
      'const [, , ...files] = process.argv;\nprocess.exit(files.every((file) => require("fs").readFileSync(file, "utf8") === "가 1\\n2\\n") ? 0 : 1);';
    const folder = folderWith({
      "problems/echo/problem.json": save(`${manifest({ compare: "exact" })}\n`),
      "problems/echo/solution.js": 'process.stdout.write(require("fs").readFileSync(0));',
      "cases/echo/sample/1.in": save("가 1\n2\n"),
      "cases/echo/sample/1.out": save("가 1\n2\n"),
      "same.js": same,
      "copy.js": `process.stdout.write(Buffer.from("${Buffer.from(save("가 1\n2\n")).toString("hex")}", "hex"));`,
    });
    for (const args of [
      "test echo",
      "test echo --checker same.js",
      "test echo copy.js",
      "test echo copy.js --checker same.js",
    ]) {
      expect((await report(folder, args)).result.verdict, args).toBe("AC");
    }
  },
);

test("casesAsIs hands a solution the very bytes", async () => {
  const folder = folderWith({
    ...sumProblem("raw", {
      "problem.json": manifest({ casesAsIs: true }),
      "solution.js": 'console.log(require("fs").readFileSync(0).length)',
    }),
    "cases/raw/edge/crlf.in": "1\r\n2",
    "cases/raw/edge/crlf.out": "4\n",
  });
  expect((await report(folder, "test raw --case crlf")).result.verdict).toBe("AC");
});
