/** Choosing sizes and fitting their times, on functions in place of programs. */
import { expect, test } from "vitest";
import { Random } from "../../input/random.ts";
import { growthOf } from "./fit.ts";
import { measureGrowth } from "./measure.ts";

const limitMs = 2000;

async function grown(costMs, { maximum = 200_000, noiseMs = 4 } = {}) {
  const random = new Random(1);
  const run = async (size, shape) => {
    const timeMs = 40 + costMs(size, shape) + (noiseMs * random.below(100)) / 100;
    const point = { size, timeMs: Math.min(timeMs, limitMs + 200), peakMemoryBytes: null };
    return timeMs > limitMs ? { ...point, verdict: "TLE" } : point;
  };
  const points = await measureGrowth({ maximum, shapes: 5, run, repeats: true, isOver: () => false });
  return growthOf(points, { variable: "N", maximum }, limitMs);
}

test.each([
  [/^about N or N log N, so 440 ms at N = 200,000, against 2 s$/, (n) => n / 500],
  [/^about N or N log N/, (n) => (n * Math.log2(n)) / 5000],
  [/^about N², so (?:39|40|41) s at N = 200,000/, (n) => n ** 2 / 1e6],
  [/^about N³, so \d+ days/, (n) => n ** 3 / 1e6],
  [/^doubles with each N, so more than a year/, (n) => 2 ** n / 1e5],
  [/^grows 1.6 times with each N/, (n) => 1.618 ** n / 1e4],
  [/^about N²/, (n, shape) => (shape === 3 ? n ** 2 / 1e6 : n / 1e4)],
  [/^the times are too small to tell: 4\d ms at N = 200,000/, (n) => n / 1e5],
  [/^the time jumps: TLE/, (n) => (n > 150_000 ? 1e9 : n / 1000)],
  [/^too few runs ended to tell: TLE at N = 1,/, () => 1e9],
])("%s", async (summary, costMs) => {
  expect((await grown(costMs)).summary).toMatch(summary);
});

test("start-up time is taken out of the exponent, and the search stops at the limit", async () => {
  const { exponent, points } = await grown((n) => n ** 2 / 1e6);
  expect(exponent).toBeCloseTo(2, 1);
  expect(points.map(({ verdict }) => verdict).filter(Boolean)).toEqual(["TLE"]);
});

test.each([
  [/^about N or N log N/, (n) => n / 1000],
  [/^about N²/, (n) => n ** 2 / 1e6],
  [/^doubles with each N/, (n) => 2 ** n / 1e4],
  [/^the times are too small to tell/, () => 0],
])("%s, though the machine gets busy and the start slows", async (summary, costMs) => {
  for (const quietRuns of [0, 24, 30, 42, 60]) {
    let runs = 0;
    const growth = await grown((n) => costMs(n) + (runs++ < quietRuns ? 0 : 35));
    expect(growth.summary, `after ${quietRuns} runs`).toMatch(summary);
  }
});

test("times that follow no line are called noisy", () => {
  const times = [40, 40, 40, 40, 300, 90, 400, 100, 350];
  const points = times.map((timeMs, index) => ({ size: 2 ** index, timeMs, peakMemoryBytes: null }));
  expect(growthOf(points, { variable: "N", maximum: null }, limitMs)).toMatchObject({
    exponent: null,
    predictedTimeMs: null,
    summary: expect.stringContaining("too noisy"),
  });
});
