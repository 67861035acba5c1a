import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { WorkerPool } from "./worker-pool.ts";

test("work that is done alone overlaps with nothing before or after it", async () => {
  const pool = new WorkerPool({}, 4);
  const events = [];
  const work = (name) => async () => {
    events.push(`+${name}`);
    await sleep(5);
    events.push(`-${name}`);
  };
  await Promise.all([
    pool.withWorker(work("a")),
    pool.withWorker(work("b")),
    pool.alone(work("X")),
    pool.withWorker(work("c")),
  ]);
  expect(events.join(" ")).toBe("+a +b -a -b +X -X +c -c");
});
