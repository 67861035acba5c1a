import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["harness/**/*.test.ts"],
    globalSetup: "harness/dev/testing/setup.ts",
    setupFiles: "harness/dev/testing/each-file.ts",
    // No test changes a module or the environment, so files can share a worker and what it has loaded.
    isolate: false,
    // One more than the cores, since some tests only wait for a wall limit to pass.
    maxWorkers: availableParallelism() + 1,
    // Only a guard against hangs: tests compile and run real programs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
