import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { range } from "./collections.ts";
import { inOrder, inParallel } from "./parallel.ts";

test("results come in order, and no more than the concurrency run at once", async () => {
  let [running, most] = [0, 0];
  const results = await inParallel(range(12), 3, async (n) => {
    most = Math.max(most, ++running);
    await sleep(12 - n);
    running--;
    return n;
  });
  expect([results, most]).toEqual([range(12), 3]);
});

test("a reader that leaves aborts the rest, and waits for it", async () => {
  const [started, ended] = [[], []];
  const work = async (n, signal) => {
    started.push(n);
    if (n > 0) await once(signal, "abort").then(() => sleep(5));
    ended.push(n);
  };
  for await (const _ of inOrder(range(100), { concurrency: 3 }, work)) break;
  expect(started.length).toBeGreaterThan(1);
  expect(started.length).toBeLessThan(6);
  expect(ended).toEqual(started);
});
