import { join } from "node:path";
import { findOnPath, isExecutable } from "../../files/paths.ts";
import { JudgeError } from "../../model/error.ts";
import { describeTool } from "../tools.ts";
import { jvmOptions } from "./java.ts";
import type { Language } from "./language.ts";

const flags = ["-nowarn", "-include-runtime", "-J-Xmx1g", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"];

export const kotlin: Language = {
  name: "kotlin",
  family: "kotlin",
  extensions: [".kt"],
  stagedAs: ".kt",
  linksFiles: true,
  isOptional: true,
  buildTimeMs: 120_000,
  toolchain: {
    names: ["kotlinc"],
    install: "brew install kotlin, or https://kotlinlang.org",
    versionArgs: ["-version"],
    runs: ["java"],
    holds: ["build.txt"],
  },
  recipe: ["kotlin 1", ...flags],
  async build({ main, companions, tool, settings, compile }) {
    await compile(
      [tool, ...flags, ...settings.flags, main, ...companions, "-d", "main.jar"],
      javaTool().reads,
    );
    return { entry: "main.jar", aliases: ["submission.kt"] };
  },
  command({ folder, entry, limits }) {
    const { path, reads } = javaTool();
    return { argv: [path, ...jvmOptions(limits), "-jar", join(folder, entry)], reads };
  },
};

/** The one that kotlinc itself would take. */
function javaTool(): { path: string; reads: string[] } {
  const { JAVA_HOME } = process.env;
  const path = [JAVA_HOME ? join(JAVA_HOME, "bin", "java") : ""].find(isExecutable) ?? findOnPath(["java"]);
  if (!path)
    throw new JudgeError("Kotlin needs java, which is not on PATH. Install it: apt install default-jdk");
  return describeTool(path, []);
}
