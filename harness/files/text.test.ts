import { expect, test } from "vitest";
import { report } from "../dev/testing/command.ts";
import { folderWith } from "../dev/testing/folder.ts";
import { needing } from "../dev/testing/needs.ts";
import { caseEncodingHints } from "../judge/encoding-hints.ts";
import { python } from "../program/languages/python.ts";
import { cleanBytes } from "./clean.ts";
import { textOf } from "./text.ts";

const bytes = (text) => Buffer.from(text, "latin1");

test.each([
  ["UTF-8", Buffer.from("é = '똠'\r\n"), "é = '똠'\n"],
  ["UTF-8 that opens like a binary", Buffer.from("MZ = '똠'"), "MZ = '똠'\n"],
  ["UTF-8 far from the start", Buffer.from(`${"a".repeat(300_000)}똠`), `${"a".repeat(300_000)}똠\n`],
  ["a BOM", Buffer.from("\ufeff똠\n"), "똠\n"],
  ["UTF-16 LE", Buffer.from("\ufeff똠\r\n", "utf16le"), "똠\n"],
  ["UTF-16 BE", Buffer.from("\ufeff똠\n", "utf16le").swap16(), "똠\n"],
  ["CP949", bytes("a = '\xc7\xd1\xb1\xdb'\n"), "a = '한글'\n"],
  ["CP949 beyond EUC-KR", bytes("a = '\x8c\x63\xb9\xe6'\n"), "a = '똠방'\n"],
  ["Latin-1", bytes('// \xe9\n"\xc0" /*\xb0*/\n'), '// \ufffd\n"\ufffd" /*\ufffd*/\n'],
])("%s becomes text", (_, saved, text) => {
  expect(textOf(saved)).toBe(text);
});

test.each(["", "\xef\xbb\xbf"])("a case that is not UTF-8 keeps its bytes after %j", (bom) => {
  expect(cleanBytes(bytes(`${bom}\xff\x8c\x63\n`))).toEqual(bytes("\xff\x8c\x63\n"));
});

test.each([
  [bytes("#!python\r\n# coding=gbk\r\n'\xc7\xd1'"), undefined],
  [bytes("# coding: utf-8\n'\xc7\xd1'\n"), "# coding: utf-8\n'한'\n"],
  [bytes("pass\n# coding: gbk\n'\xc7\xd1'\n"), "pass\n# coding: gbk\n'한'\n"],
  [Buffer.from("\ufeff# coding: cp949\n'한'\n", "utf16le"), "# coding: utf-8\n'한'\n"],
])("Python's copy %#", (saved, copy) => {
  expect(python.copyOf(textOf(saved), saved)).toEqual(copy ? Buffer.from(copy) : saved);
});

test.each([
  ["1\r2\n", "3\n", ["The input of 1 has lone CR"]],
  ["1\n", "\xc7\xd1\n", ["The answer of 1 is not UTF-8"]],
  ["1\r\n", "\xea\xb0\x80\xea", []],
])("the case %j, %j is named as a cause: %j", (input, expected, hints) => {
  expect(caseEncodingHints({ origin: "1", input: bytes(input), expected: bytes(expected) })).toEqual(
    hints.map((hint) => expect.stringContaining(hint)),
  );
});

needing("python3", () => {
  test("a declared encoding is honoured, and one that is not UTF-8 is named on a rejection", async () => {
    const folder = folderWith({
      "1.in": "\n",
      "1.out": "4\n",
      "a.py": bytes('# coding: latin-1\nprint(len("cr\xe9\xe9"))\n'),
      "b.py": bytes('print(len("cr\xe9\xe9"))\n'),
    });
    expect((await report(folder, "test .")).results).toMatchObject([
      { verdict: "AC", hints: [] },
      { verdict: "WA", hints: [expect.stringContaining("b.py is not UTF-8")] },
    ]);
  });
});
