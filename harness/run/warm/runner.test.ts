/** Each warm runner against a real process, on programs whose input says how they are to behave. */
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../../dev/testing/folder.ts";
import { needing } from "../../dev/testing/needs.ts";
import { openSession } from "../../judge/session.ts";
import { MiB } from "../../model/limits.ts";
import { profiles } from "../../model/profiles.ts";
import { ceilingsFor } from "../job.ts";
import { WarmRunner } from "./runner.ts";

const limits = { timeLimitMs: 20_000, memoryLimitMiB: 150 };
const python = { file: "moods.py", warm: "plain exits throws reopens litters threads", real: "hoards spins" };
const programs = [
  {
    tool: "g++",
    file: "moods.cpp",
    warm: "plain unsynced exits aborts segfaults reopens litters recurses threads",
    real: "hoards floods spins detaches",
  },
  { tool: "gcc", file: "moods.c", warm: "plain exits" },
  { tool: "rustc", file: "moods.rs", warm: "plain exits throws threads" },
  {
    tool: "javac",
    file: "Moods.java",
    warm: "plain exits throws closes forgets litters threads thread-throws thread-exits",
    real: "unflushed hoards floods spins detaches",
  },
  { tool: "javac", file: "Descriptor.java", real: "plain" },
  { tool: "python3", ...python },
  { tool: "pypy3", language: "pypy", ...python },
  {
    tool: "node",
    file: "moods.js",
    warm: "plain exits sets-global changes-prototype changes-math changes-iterator",
  },
];

const casesOf = (mood, count) =>
  Array.from({ length: count }, () => ({ input: Buffer.from(`${mood}\n`), args: ["an argument"] }));
const endingOf = ({ exitCode, signal, stdout }) => ({ exitCode, signal, stdout: stdout.toString() });

async function compare({ file, language, warm = "", real = "" }, sandbox) {
  const session = await openSession({ sandbox, jobs: 1 });
  onTestFinished(() => session.close());
  const { pool, signal, builder } = session;
  const program = await builder.build(
    { file: fixture(`moods/${file}`), language },
    { profile: profiles.plain },
  );
  const newRunner = () =>
    new WarmRunner({ pool, signal, limits, command: program.warmCommand, outputBytes: MiB });

  let runner = newRunner();
  for (const mood of warm.split(" ").filter(Boolean)) {
    // Only a batch shares a context in Node, and it does so until a case leaves a mark.
    if (file.endsWith(".js")) runner = newRunner();
    const cases = casesOf(mood, 8);
    const job = { ...program.command(limits, cases[0].args), ceilings: ceilingsFor(limits, MiB) };
    const truth = endingOf(await pool.withWorker((worker) => worker.solution().run(job, cases[0].input)));
    await runner.prefetch(cases);
    const runs = [];
    for (const each of cases) runs.push(await runner.run(each));
    // A busy machine can send a run to a real process, but never the other way.
    const endings = runs.filter(Boolean).map(endingOf);
    expect(endings.length, mood).toBeGreaterThan(1);
    expect(endings, mood).toEqual(endings.map(() => truth));
  }
  for (const mood of real.split(" ").filter(Boolean))
    expect(await runner.run(casesOf(mood, 1)[0]), mood).toBeUndefined();
}

for (const { tool, ...program } of programs) {
  const name = `${program.file} ends the same way warm, or is left to a real process`;
  needing(tool, () => test(name, () => compare(program, false)));
  needing(`${tool} bwrap`, () => test(name, () => compare(program, true)));
}
