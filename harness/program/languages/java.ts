import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { captures, codeOnly } from "../../files/code.ts";
import { unique } from "../../model/collections.ts";
import type { Limits } from "../../model/limits.ts";
import { CompileError } from "../program.ts";
import { javaServer } from "../warm-servers.ts";
import type { BuildContext, Language } from "./language.ts";
import { baekjoonJavaWarnings } from "./portability.ts";

const flags = ["-proc:none", "-encoding", "UTF-8", "-nowarn"];
const classPathFlag = /^(?:-cp|-classpath|--class-path)$/;

export const java: Language = {
  name: "java",
  family: "java",
  extensions: [".java"],
  stagedAs: ".java",
  linksFiles: true,
  baekjoonWarnings: baekjoonJavaWarnings,
  // The server has its own options, and knows only the classes of the program's own folder.
  warmServer: (context) =>
    context.flags.some((flag) => isForJvm(flag) || classPathFlag.test(flag))
      ? undefined
      : javaServer(context),
  toolchain: { names: ["javac"], install: "apt install default-jdk, or https://adoptium.net" },
  recipe: ["java 2", ...flags],
  imports: neighbouringClasses,
  async build(context) {
    const { main, text, imported, companions, tool, settings, write, compile } = context;
    // javac wants a public class in a file of the same name, and the user's file may have any.
    const name = publicType(text) ?? "Main";
    const file = `java/${name}.java`;
    write(file, text);
    const quick = ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    const javac = (...more: string[]): Promise<string> =>
      compile([
        tool,
        ...quick,
        ...flags,
        ...settings.flags.map(forJavac),
        ...more,
        "-d",
        "classes",
        file,
        ...companions,
      ]);
    // Alone first, since a neighbour called Stack.java may be only another solution.
    const usesImports = await javac().then(
      () => false,
      async (error) => {
        if (!(error instanceof CompileError) || imported.length === 0) throw error;
        const roots = dirname(main)
          .split("/")
          .map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
        await javac("-sourcepath", roots.join(":"));
        return true;
      },
    );
    return { entry: mainClass(context, name), aliases: [file, basename(file)], usesImports };
  },
  command({ tool, folder, entry, limits, settings: { flags: own } }) {
    const libraries = own.filter((_, index) => classPathFlag.test(own[index - 1]));
    const classPath = [join(folder, "classes"), ...libraries].join(":");
    return {
      argv: [
        join(dirname(realpathSync(tool)), "java"),
        ...jvmOptions(limits),
        ...own.filter(isForJvm),
        "-cp",
        classPath,
        entry,
      ],
    };
  },
};

function isForJvm(flag: string): boolean {
  return /^-(?:Xss|Xm[snx]|XX:|D|ea$)/.test(flag);
}

/** The compiler's own machine is given those, and so refuses one that is mistyped. */
function forJavac(flag: string): string {
  return isForJvm(flag) ? `-J${flag}` : flag;
}

export function jvmOptions({ memoryLimitMiB }: Limits): string[] {
  // A small young generation leaves room for one large array. Starting at half the limit makes
  // the collector run before garbage alone can cause MLE.
  const heap = Math.max(32, Math.floor(memoryLimitMiB));
  const memory = [`-Xmx${heap}m`, `-Xms${heap >> 1}m`, `-Xmn${heap >> 3}m`, "-Xss64m", "-XX:+UseSerialGC"];
  return [...memory, "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"];
}

/** Where the classes that a source names, and does not declare, could be. */
function neighbouringClasses(text: string): string[][] {
  const code = codeOnly(text);
  const declared = captures(code, /\b(?:class|interface|enum|record)\s+(\w+)/g);
  const root = (code.match(/^\s*package\s+([\w.]+)/m)?.[1].split(".") ?? []).map(() => "../").join("");
  const pathOf = (name: string): string => root + name.replaceAll(".", "/");
  const folders = ["", ...captures(code, /\bimport\s+(?!javax?\.)([\w.]+\.)\*/g).map(pathOf)];
  const plain = captures(code, /(?<![\w.])([A-Z]\w*)/g).filter((name) => !declared.includes(name));
  const qualified = captures(code, /(?<![\w.])(?!javax?\.)((?:[a-z_]\w*\.)+[A-Z]\w*)/g);
  return [
    ...unique(plain).map((name) => folders.map((folder) => `${folder}${name}.java`)),
    ...unique(qualified).map((name) => [`${pathOf(name)}.java`]),
  ];
}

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
