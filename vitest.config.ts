import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["harness/**/*.test.ts"],
    globalSetup: "harness/dev/testing/setup.ts",
    // Tests mostly wait for the programs that they start, so no core is kept free.
    maxWorkers: "100%",
    // Only a guard against hangs: tests compile and run real programs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
