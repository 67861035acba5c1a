/** `judge stress` on the programs in programs/, against the shell loop that it replaces. */
import { cpSync } from "node:fs";
import { availableParallelism } from "node:os";
import { packageFile } from "../../files/package.ts";
import { formatSize } from "../../model/units.ts";
import { judge, node, type Stopwatch } from "./measure.ts";
import { against, memory, type Row, rates, ratio, type Work } from "./rows.ts";

const generated = "--reference reference.cpp --generator generator.cpp";
const stated = "--reference reference.cpp --spec list.spec";

function prepare(watch: Stopwatch): void {
  cpSync(packageFile("harness/dev/bench/programs"), watch.folder, { recursive: true });
  const builds = ["generator", "reference", "right"].map((name) => `g++ -O2 -o ${name} ${name}.cpp`);
  watch.once({
    command: [...builds, "cc -O2 -shared -fPIC -o forks.so bare-forks.c", "./generator 1 > in"].join(" && "),
  });
}

function loop(rounds: number, solution: string): string {
  const round = `./generator $i > in && ./reference < in > expected && ${solution} < in > out && cmp expected out`;
  return `for i in {1..${rounds}}; do ${round} || exit 1; done`;
}

/** The same forks as a search makes, shared among the cores. */
function bareForks(runs: number, programs: string[]): string {
  const cores = availableParallelism();
  const preload = `FORKS=${Math.ceil(runs / cores)} LD_BIND_NOW=1 LD_PRELOAD=./forks.so`;
  return `for i in {1..${cores}}; do (${programs.map((each) => `${preload} ./${each} 1 < in`).join("; ")}) & done; wait`;
}

function stress(watch: Stopwatch, args: string, runs: number): string {
  const command = `${judge} stress ${args} --seed 1 --duration 10m --runs`;
  watch.once({ command: `${command} 20` });
  return `${command} ${runs}`;
}

function inCpp(watch: Stopwatch, work: string, runs: number, source: string, target: number): Row[] {
  prepare(watch);
  const forked = [...(source === generated ? ["generator"] : []), "reference", "right"];
  const commands = [
    stress(watch, `right.cpp ${source}`, runs),
    loop(300, "./right"),
    bareForks(runs, forked),
  ];
  const [ours, looped, floor] = watch.medians(3, ...commands);
  const share = {
    measured: against(ours, floor),
    figure: `${Math.round((100 * floor) / ours)}% of that rate`,
  };
  return [
    rates(work, runs / ours, 300 / looped, target),
    { work: "The same, against its bare forks", ...share },
  ];
}

export const stressWorks: Record<string, Work> = {
  "stress-cpp": (watch) =>
    inCpp(watch, "5,000 small cases, three C++ programs, against the loop", 5000, generated, 10),

  "stress-spec": (watch) =>
    inCpp(watch, "10,000 small cases from a spec, C++, against the loop", 10_000, stated, 15),

  "stress-java"(watch) {
    prepare(watch);
    watch.once({ command: "javac Main.java" });
    const [ours, looped] = watch.medians(
      3,
      stress(watch, `Main.java ${generated}`, 1000),
      loop(30, "java Main"),
    );
    return [rates("1,000 small cases, a Java solution, against the loop", 1000 / ours, 30 / looped, 15)];
  },

  "shrink-cpp"(watch) {
    prepare(watch);
    watch.write("empty.cjs", "");
    const wrong = { command: `${judge} test wrong.cpp ${stated}`, status: 1 };
    watch.once(wrong);
    const [ours, starts] = watch.medians(15, wrong, `for i in {1..10}; do ${node} empty.cjs; done`);
    const work = "To the shrunk input of wrong C++ with a spec, against a `node` start";
    return [ratio(work, against(ours, starts / 10), (10 * ours) / starts, "at most", 20)];
  },

  "stress-memory"(watch) {
    prepare(watch);
    const [early, late] = ["20s", "60s"].map((duration) =>
      watch.judgeMemoryBytes(`stress right.cpp ${stated} --duration ${duration}`),
    );
    const sizes = `${formatSize(late)} against ${formatSize(early)}`;
    return [
      memory("A minute of stress", late),
      ratio("The same peak, against that of 20 s", sizes, late / early, "at most", 1.2),
    ];
  },
};
