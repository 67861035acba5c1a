import { expect, test } from "vitest";
import { report } from "../../dev/testing/command.ts";
import { folderWith } from "../../dev/testing/folder.ts";
import { needing } from "../../dev/testing/needs.ts";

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
