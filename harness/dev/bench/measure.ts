import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { packageFile } from "../../files/package.ts";
import { shellQuote } from "../../files/paths.ts";
import { replaceFile } from "../../files/write.ts";
import { range } from "../../model/collections.ts";
import { cleanEnvironment } from "../../run/environment.ts";

export const node: string = shellQuote(process.execPath);
export const judge = `${node} ${shellQuote(packageFile("dist/judge.js"))}`;

export interface Timed {
  command: string;
  /** The exit status that shows it did its work. */
  status?: number;
}

/** Times whole shell commands in one folder, all in the same clean environment. */
export class Stopwatch {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  write(path: string, content: string | Buffer): void {
    replaceFile(join(this.folder, path), content);
  }

  transpile(source: string, name: string): void {
    buildSync({ entryPoints: [source], outfile: name, absWorkingDir: this.folder, format: "cjs" });
  }

  once({ command, status = 0 }: Timed): number {
    const env = { ...cleanEnvironment(), JUDGE_CACHE_DIR: join(this.folder, ".cache") };
    const started = performance.now();
    const ended = spawnSync("bash", ["-c", command], {
      cwd: this.folder,
      env,
      stdio: ["ignore", "ignore", "pipe"],
      maxBuffer: 2 ** 30,
    });
    if (ended.status !== status)
      throw new Error(`${command} exited with ${ended.status}:\n${ended.stderr.subarray(-2000)}`);
    return performance.now() - started;
  }

  /** The median time of each. They take turns, so that a change in the machine's load falls on all alike. */
  medians(rounds: number, ...commands: (Timed | string)[]): number[] {
    const timed = commands.map((each) => (typeof each === "string" ? { command: each } : each));
    const times = range(rounds).map(() => timed.map((each) => this.once(each)));
    return timed.map((_, index) => times.map((round) => round[index]).sort((a, b) => a - b)[rounds >> 1]);
  }

  /** The peak memory of the judge's own process, on Linux. This run also warms the build cache. */
  judgeMemoryBytes(args: string): number {
    this.write(
      "peak.cjs",
      'const fs = require("fs");\nprocess.on("exit", () => fs.writeFileSync("peak.txt", fs.readFileSync("/proc/self/status")));',
    );
    this.write("peak.txt", "");
    this.once({ command: `${judge.replace(node, `${node} --require ./peak.cjs`)} ${args}` });
    return 1024 * Number(readFileSync(join(this.folder, "peak.txt"), "utf8").match(/VmHWM:\s*(\d+)/)?.[1]);
  }
}
