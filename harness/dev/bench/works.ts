import { buildSync } from "esbuild";
import { packageFile } from "../../files/package.ts";
import { findOnPath, shellQuote } from "../../files/paths.ts";
import { range } from "../../model/collections.ts";
import { MiB } from "../../model/limits.ts";
import { formatNumber, formatSize, formatTime } from "../../model/units.ts";
import { python } from "../../program/languages/python.ts";
import { findTool } from "../../program/tools.ts";
import { judge, node, type Stopwatch } from "./measure.ts";

export interface Row {
  work: string;
  measured: string;
  figure: string;
  target: string;
  isMet: boolean;
}

type Work = (watch: Stopwatch) => Row[] | Promise<Row[]>;

const codeCount = (path: string): string => packageFile(`problems/2011-code-count/${path}`);
const sumC =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n';
const sumTs =
  'import { readFileSync } from "node:fs";\nconst [a, b]: number[] = readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a + b);\n';

/** What a learner writes first, with the limit that Baekjoon gives Python. */
const plainRecursions = {
  2011: {
    timeLimitMs: 8000,
    source: `code = input()
def ways(at):
    if at == len(code):
        return 1
    if code[at] == "0":
        return 0
    return ways(at + 1) + (ways(at + 2) if 10 <= int(code[at:at + 2]) <= 26 else 0)
print(ways(0) % 1000000)
`,
  },
  10844: {
    timeLimitMs: 5000,
    source: `def count(digit, left):
    if digit < 0 or digit > 9:
        return 0
    return count(digit - 1, left - 1) + count(digit + 1, left - 1) if left else 1
n = int(input())
print(sum(count(digit, n - 1) for digit in range(1, 10)) % 10**9)
`,
  },
};

function ratio(
  work: string,
  measured: string,
  value: number,
  bound: "at least" | "at most",
  target: number,
): Row {
  const isMet = bound === "at least" ? value >= target : value <= target;
  return {
    work,
    measured,
    figure: `${value.toFixed(value < 10 ? 2 : 1)}×`,
    target: `${bound} ${target}×`,
    isMet,
  };
}

function memory(work: string, bytes: number): Row {
  return {
    work,
    measured: "the judge's own peak",
    figure: formatSize(bytes),
    target: "under 200 MB",
    isMet: bytes < 200 * MiB,
  };
}

function against(ours: number, theirs: number): string {
  return `${formatTime(ours)} against ${formatTime(theirs)}`;
}

function writeSums(watch: Stopwatch, folder: string, count: number): void {
  for (const n of range(count)) {
    watch.write(`${folder}/${n}.in`, `${n} ${n * 7}\n`);
    watch.write(`${folder}/${n}.out`, `${n * 8}\n`);
  }
}

function compile(watch: Stopwatch, source: string, name: string): void {
  buildSync({ entryPoints: [source], outfile: name, absWorkingDir: watch.folder, format: "cjs" });
}

/** The loop runs fewer cases, since only its rate matters. */
function propertyCases(
  watch: Stopwatch,
  work: string,
  solution: string,
  start: string,
  target: number,
): Row[] {
  const [runs, loops] = [10_000, 100];
  watch.write("code.in", "25114\n");
  const test = `${judge} test 2011 ${shellQuote(solution)}`;
  watch.once({ command: test });
  const [ours, loop] = watch.medians(
    3,
    `${test} --runs ${runs}`,
    `for i in {1..${loops}}; do ${start} < code.in; done`,
  );
  const [ourRate, loopRate] = [(1000 * runs) / ours, (1000 * loops) / loop];
  return [
    ratio(
      work,
      `${formatNumber(Math.round(ourRate))} against ${loopRate.toFixed(1)} cases a second`,
      ourRate / loopRate,
      "at least",
      target,
    ),
  ];
}

function tenfold(watch: Stopwatch, work: string, small: string, large: string): Row[] {
  const bytes = watch.judgeMemoryBytes(large);
  const [few, many] = watch.medians(3, `${judge} ${small}`, `${judge} ${large}`);
  return [ratio(work, against(many, few), many / few, "at most", 11), memory(work, bytes)];
}

export const works: Record<string, Work> = {
  "property-ts"(watch) {
    compile(watch, codeCount("solution.ts"), "count.cjs");
    return propertyCases(
      watch,
      "10,000 property cases, TypeScript, against a `node` loop",
      codeCount("solution.ts"),
      `${node} count.cjs`,
      50,
    );
  },

  async "property-py"(watch) {
    const solution = codeCount("solutions/accepted/rolling.py");
    const start = [(await findTool(python.toolchain)).path, solution].map(shellQuote).join(" ");
    return propertyCases(
      watch,
      "10,000 property cases, Python, against a `python3` loop",
      solution,
      start,
      10,
    );
  },

  shrink(watch) {
    watch.write("empty.cjs", "");
    const wrong = ["pair-with-leading-zero", "forgets-modulus"].map((name) => ({
      name,
      command: `${judge} test 2011 ${shellQuote(codeCount(`solutions/wrong-answer/${name}.ts`))}`,
      status: 1,
    }));
    return wrong.map((each) => {
      watch.once(each);
      const [ours, starts] = watch.medians(7, each, `for i in {1..10}; do ${node} empty.cjs; done`);
      return ratio(
        `To the shrunk input of \`${each.name}.ts\`, against a \`node\` start`,
        against(ours, starts / 10),
        (10 * ours) / starts,
        "at most",
        40,
      );
    });
  },

  recursion(watch) {
    return Object.entries(plainRecursions).map(([id, { source, timeLimitMs }]) => {
      watch.write(`${id}.py`, source);
      watch.once({ command: `${judge} test ${id} ${id}.py --samples` });
      const [ours] = watch.medians(3, { command: `${judge} test ${id} ${id}.py`, status: 1 });
      const work = `All of \`judge test ${id}\` on a plain recursion in Python, against its time limit`;
      return ratio(work, against(ours, timeLimitMs), ours / timeLimitMs, "at most", 1.5);
    });
  },

  "stored-ts"(watch) {
    writeSums(watch, "ts", 200);
    watch.write("sum.ts", sumTs);
    compile(watch, "sum.ts", "sum.cjs");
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
    compile(watch, packageFile("problems/alpha-code/solution.ts"), "alpha.cjs");
    const solve = `echo ${"1".repeat(35)} | ${node} alpha.cjs`;
    watch.once({ command: `${solve} > words.txt` });
    const [ours, cat] = watch.medians(7, `${solve} | cat`, "cat words.txt | cat");
    return [
      ratio("Alpha code's 395 MB into a pipe, against `cat`", against(ours, cat), ours / cat, "at most", 2.5),
    ];
  },
};
