import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOnly } from "../../files/code.ts";
import { javaServer } from "../warm-servers.ts";
import type { BuildContext, Language } from "./language.ts";
import { baekjoonJavaWarnings } from "./portability.ts";

const flags = ["-proc:none", "-encoding", "UTF-8", "-nowarn"];

export const java: Language = {
  name: "java",
  family: "java",
  extensions: [".java"],
  stagedAs: ".java",
  linksFiles: true,
  baekjoonWarnings: baekjoonJavaWarnings,
  warmServer: javaServer,
  toolchain: { names: ["javac"], install: "apt install default-jdk, or https://adoptium.net" },
  recipe: ["java 1", ...flags],
  async build(context) {
    const { text, companions, tool, write, compile } = context;
    // javac wants a public class in a file of the same name, and the user's file may have any.
    const name = publicType(text) ?? "Main";
    const file = `java/${name}.java`;
    write(file, text);
    const quick = ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    await compile([tool, ...quick, ...flags, "-d", "classes", file, ...companions]);
    return { entry: mainClass(context, name), aliases: [file, basename(file)] };
  },
  command({ tool, folder, entry, limits }) {
    // A small young generation leaves room for one large array. Starting at half the limit makes
    // the collector run before garbage alone can cause MLE.
    const heap = Math.max(32, Math.floor(limits.memoryLimitMiB));
    const memory = [`-Xmx${heap}m`, `-Xms${heap >> 1}m`, `-Xmn${heap >> 3}m`, "-Xss64m", "-XX:+UseSerialGC"];
    const options = [...memory, "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"];
    return {
      argv: [join(dirname(realpathSync(tool)), "java"), ...options, "-cp", join(folder, "classes"), entry],
    };
  },
};

function publicType(text: string): string | undefined {
  let depth = 0;
  const braceOrType = /[{}]|\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
  for (const [token, name] of codeOnly(text).matchAll(braceOrType)) {
    if (name === undefined) depth += token === "{" ? 1 : -1;
    else if (depth === 0) return name;
  }
  return undefined;
}

function mainClass({ filesBelow, read, reject }: BuildContext, preferred: string): string {
  // In a class file's constant pool: the text "main", and the signature that takes a String[].
  const marks = ["\x01\x00\x04main", "([Ljava/lang/String;)V"];
  const runnable = filesBelow("classes")
    .filter((file) => marks.every((mark) => read(file).includes(mark)))
    .map((file) => file.slice("classes/".length, -".class".length).replaceAll("/", "."));
  const named = (name: string): string | undefined =>
    runnable.find((each) => each.split(".").at(-1) === name);
  return named("Main") ?? named(preferred) ?? runnable[0] ?? reject("No class has a main(String[]) method.");
}
