/** Stored cases, and how the judge copes with many of them. */
import { packageFile } from "../../files/package.ts";
import { findOnPath, shellQuote } from "../../files/paths.ts";
import { range } from "../../model/collections.ts";
import { judge, node, type Stopwatch } from "./measure.ts";
import { against, memory, type Row, ratio, type Work } from "./rows.ts";

const sumC =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n';
const sumTs =
  'import { readFileSync } from "node:fs";\nconst [a, b]: number[] = readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a + b);\n';

function writeSums(watch: Stopwatch, folder: string, count: number): void {
  for (const n of range(count)) {
    watch.write(`${folder}/${n}.in`, `${n} ${n * 7}\n`);
    watch.write(`${folder}/${n}.out`, `${n * 8}\n`);
  }
}

function tenfold(watch: Stopwatch, work: string, small: string, large: string): Row[] {
  const bytes = watch.judgeMemoryBytes(large);
  const [few, many] = watch.medians(3, `${judge} ${small}`, `${judge} ${large}`);
  return [ratio(work, against(many, few), many / few, "at most", 11), memory(work, bytes)];
}

export const storedWorks: Record<string, Work> = {
  "stored-ts"(watch) {
    writeSums(watch, "ts", 200);
    watch.write("sum.ts", sumTs);
    watch.transpile("sum.ts", "sum.cjs");
    const loop = (start: string): string => `for f in ts/*.in; do ${start} < $f; done`;
    const test = `${judge} test ts sum.ts`;
    watch.once({ command: test });
    const [ours, nodeLoop] = watch.medians(3, test, loop(`${node} sum.cjs`));
    const [tsxLoop] = watch.medians(
      1,
      loop(`${node} ${shellQuote(packageFile("node_modules/tsx/dist/cli.mjs"))} sum.ts`),
    );
    return [
      ratio(
        "200 stored cases, TypeScript, against a `tsx` loop",
        against(ours, tsxLoop),
        tsxLoop / ours,
        "at least",
        10,
      ),
      ratio(
        "200 stored cases, TypeScript, against a `node` loop",
        against(ours, nodeLoop),
        nodeLoop / ours,
        "at least",
        1,
      ),
    ];
  },

  "stored-c"(watch) {
    writeSums(watch, "c", 2000);
    watch.write("sum.c", sumC);
    const test = `${judge} test c sum.c`;
    watch.once({ command: `cc -O2 -o sum sum.c && ${test}` });
    const [ours, loop] = watch.medians(5, test, "for f in c/*.in; do ./sum < $f; done");
    const rows = [
      ratio(
        "2,000 stored cases, C, against a bare shell loop",
        against(ours, loop),
        ours / loop,
        "at most",
        1.5,
      ),
    ];
    if (!findOnPath(["oj"])) return rows;
    const [oj] = watch.medians(1, "oj test -c ./sum -d c");
    return [
      ...rows,
      ratio("2,000 stored cases, C, against `oj test`", against(ours, oj), oj / ours, "at least", 4),
    ];
  },

  version(watch) {
    watch.write("empty.cjs", "");
    const [ours, start] = watch.medians(31, `${judge} --version`, `${node} empty.cjs`);
    return [
      ratio("`judge --version`, against a `node` start", against(ours, start), ours / start, "at most", 2.5),
    ];
  },

  "more-cases"(watch) {
    writeSums(watch, "few", 1000);
    writeSums(watch, "many", 10_000);
    watch.write("sum.c", sumC);
    return tenfold(watch, "10,000 stored cases, against 1,000", "test few sum.c", "test many sum.c");
  },

  "more-output"(watch) {
    // The solution ends its lines with a space, so that the comparison cannot take its fast path.
    watch.write(
      "lines.c",
      '#include <stdio.h>\nint main(void) { long n; if (scanf("%ld", &n) == 1) while (n--) fputs("123456789 \\n", stdout); }\n',
    );
    for (const [folder, lines] of Object.entries({ short: 2e6, long: 2e7 })) {
      watch.write(`${folder}/1.in`, `${lines}\n`);
      watch.write(`${folder}/1.out`, Buffer.alloc(10 * lines, "123456789\n"));
    }
    return tenfold(
      watch,
      "200 MB of output, against 20 MB",
      "test short lines.c --time-limit 60s",
      "test long lines.c --time-limit 60s",
    );
  },

  "more-problems"(watch) {
    for (const size of [100, 1000]) {
      for (const n of range(size)) {
        watch.write(
          `w${size}/problems/${n}/problem.json`,
          '{ "format": 1, "title": "Sum", "timeLimitMs": 2000, "memoryLimitMiB": 256 }',
        );
        watch.write(
          `w${size}/problems/${n}/solution.js`,
          `console.log(eval(require("fs").readFileSync(0, "utf8").replace(" ", "+"))); // ${n}`,
        );
        writeSums(watch, `w${size}/cases/${n}/sample`, 1);
      }
    }
    return tenfold(watch, "1,000 problems, against 100", "test w100", "test w1000");
  },

  "alpha-code"(watch) {
    watch.transpile(packageFile("problems/alpha-code/solution.ts"), "alpha.cjs");
    const solve = `echo ${"1".repeat(35)} | ${node} alpha.cjs`;
    watch.once({ command: `${solve} > words.txt` });
    const [ours, cat] = watch.medians(7, `${solve} | cat`, "cat words.txt | cat");
    return [
      ratio("Alpha code's 395 MB into a pipe, against `cat`", against(ours, cat), ours / cat, "at most", 2.5),
    ];
  },
};
