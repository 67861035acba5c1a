import { expect, test } from "vitest";
import { highestAccepted } from "./bisect.ts";

test.each([
  [1n, 1n],
  [900n, 900n],
  [1234n, 1234n],
  [199_999n, 199_999n],
  [720_000n, 720_000n],
  [123_456n, 123_000n],
  [2n ** 31n - 1n, 2n ** 31n - 1n],
])("a bound of %d is found as %d, in few questions", async (bound, found) => {
  let questions = 0;
  const accepts = async (candidate) => ++questions > 0 && candidate <= bound;
  expect(await highestAccepted(1n, 10n ** 19n, accepts)).toBe(found);
  expect(questions).toBeLessThan(24);
});
