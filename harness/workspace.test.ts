import { testWorkspace } from "./api/vitest.ts";
import { packageRoot } from "./files/package.ts";

// More than 30 runs, so that the largest inputs are among them.
testWorkspace({ root: packageRoot, runs: 40 });
