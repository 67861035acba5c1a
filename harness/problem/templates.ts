import { join } from "node:path";
import { packageFile } from "../files/package.ts";
import { configFolder } from "../files/paths.ts";

/** Where a new solution's text may come from, the first choice first. */
export function templateFolders(root: string): string[] {
  return [join(root, "templates"), join(configFolder(), "templates"), packageFile("harness/jobs/templates")];
}
