import { spawnSync } from "node:child_process";
import { beforeEach, describe } from "vitest";
import { findOnPath } from "../../files/paths.ts";

const trials: Record<string, string[]> = { bwrap: ["--unshare-all", "--ro-bind", "/", "/", "true"] };

function has(tool: string): boolean {
  const path = findOnPath([tool]);
  return path !== undefined && (!trials[tool] || spawnSync(path, trials[tool]).status === 0);
}

/** Tests that need these programs. Without one they are skipped by name, or fail where CI=true. */
export function needing(tools: string, declare: () => void): void {
  const missing = tools.split(" ").filter((tool) => !has(tool));
  describe(`with ${tools}`, () => {
    beforeEach(({ skip }) => {
      if (missing.length === 0) return;
      if (process.env.CI === "true") throw new Error(`CI must have ${missing.join(" and ")}`);
      skip(`needs ${missing.join(" and ")}`);
    });
    declare();
  });
}

/** Declares tests once for each runner. The native one needs a C compiler. */
export function underBothRunners(declare: (env: Record<string, string>, isNative: boolean) => void): void {
  describe("native runner", () => needing("cc", () => declare({}, true)));
  describe("portable runner", () => declare({ JUDGE_RUNNER: "portable" }, false));
}
