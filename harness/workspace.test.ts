import { testWorkspace } from "./api/vitest.ts";
import { packageRoot } from "./files/package.ts";

testWorkspace(packageRoot);
