/** Prints the table of docs/performance.md. Arguments choose some of the works by name. */
import { mkdtempSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { removeTree } from "../../files/write.ts";
import { Stopwatch } from "./measure.ts";
import { searchWorks } from "./search.ts";
import { storedWorks } from "./stored.ts";
import { stressWorks } from "./stress.ts";

const works = { ...stressWorks, ...searchWorks, ...storedWorks };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(works);
const unknown = names.find((name) => !Object.hasOwn(works, name));
if (unknown) {
  console.error(`There is no work "${unknown}". There are: ${Object.keys(works).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} cores, ${cpus()[0].model.trim()}\n`);
console.log("| Work | Measured | Figure | Target | Met |\n|---|---|---|---|---|");
for (const name of names) {
  const folder = mkdtempSync(join(tmpdir(), "judge-bench-"));
  try {
    for (const { work, measured, figure, target = "", isMet } of await works[name](new Stopwatch(folder))) {
      console.log(`| ${work} | ${measured} | ${figure} | ${target} | ${isMet ? "yes" : target && "no"} |`);
    }
  } finally {
    removeTree(folder);
  }
}
