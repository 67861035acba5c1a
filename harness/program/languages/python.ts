import { isUtf8 } from "node:buffer";
import { lstatSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { captures } from "../../files/code.ts";
import { packageFile } from "../../files/package.ts";
import { isFolder } from "../../files/paths.ts";
import { readSaved } from "../../files/text.ts";
import { unique } from "../../model/collections.ts";
import { scriptServer } from "../warm-servers.ts";
import type { Language, RunContext } from "./language.ts";

const prepare = packageFile("harness/program/languages/prepare.py");
const whereAmI = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";

export const python: Language = interpreted(
  "python",
  [".py", ".py3"],
  "apt install python3, or https://python.org",
);
export const pypy: Language = interpreted("pypy", [], "apt install pypy3, or https://pypy.org");

function interpreted(name: "python" | "pypy", extensions: string[], install: string): Language {
  return {
    name,
    family: name,
    extensions,
    stagedAs: ".py",
    toolchain: { names: [`${name}3`], install, locate: { args: ["-c", whereAmI], parse: (lines) => lines } },
    recipe: ["python 2"],
    imports: (text, { main }) => importedFiles(text, dirname(main)),
    warmServer: (context) =>
      scriptServer(context, packageFile("harness/run/warm/fork-server.py"), importedModules(context.text)),
    copyOf,
    async build({ main, imported, tool, compile, filesBelow }) {
      await compile([tool, "-B", prepare, main, ...imported], [prepare]);
      return { entry: main, usesImports: filesBelow("src").length > 1 };
    },
    command: (context) => ({
      argv: [
        context.tool,
        ...context.settings.flags,
        runsInPlace(context) ? context.file : join(context.folder, context.entry),
      ],
      // A fixed hash seed fixes the order of sets, so that a run can be repeated.
      env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1", ...searchPath(context) },
    }),
  };
}

/** A program that finds its modules from where its own file is would not find them from a copy. */
function runsInPlace({ file, text, isConfined }: RunContext): boolean {
  const looksAround =
    (/\b(?:sys\.path|importlib)\b/.test(text) && /\b__file__\b|\bsys\.(?:path|argv)\[0\]/.test(text)) ||
    lstatSync(file).isSymbolicLink();
  return looksAround && !isConfined && isUtf8(readSaved(file));
}

/** The user's PYTHONPATH, and what the source adds by a path from the folder that it would be started in. */
function searchPath({ file, text, isConfined }: RunContext): Record<string, string> {
  const inherited = (process.env.PYTHONPATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((path) => resolve(path));
  const added = captures(text, /\bsys\.path\.(?:append|insert)\((?:\d+, *)?["']([^"'\n/][^"'\n]*)["']\)/g);
  const folders = [
    ...inherited,
    ...added.flatMap((path) => [resolve(dirname(file), path), resolve(path)]),
  ].filter(isFolder);
  return folders.length > 0 && !isConfined ? { PYTHONPATH: unique(folders).join(delimiter) } : {};
}

/** A comment on the first line, or on the second if the first holds no code. */
const declaration = /^((?:[ \t\f]*(?:#[^\n]*)?\r?\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*)([-\w.]+)/;

/**
 * Python decodes a file that declares its encoding. A BOM outranks the declaration, and one of
 * UTF-8 says no more than none does: templates carry it, whatever the editor then saves.
 */
function copyOf(text: string, saved: Buffer): Buffer {
  const declared = saved.toString("latin1").match(declaration)?.[2];
  return declared && !/^utf[-_]?8/i.test(declared)
    ? saved
    : Buffer.from(text.replace(declaration, "$1utf-8"));
}

/** The top-level names of the modules that a source imports. */
function importedModules(text: string): string[] {
  const from = captures(text, /(?:^|[;:])[ \t]*from[ \t]+(\w+)/gm);
  const lists = captures(text, /(?:^|[;:])[ \t]*import[ \t]+([\w., \t]+)/gm);
  return [...from, ...lists.flatMap((names) => captures(names, /(?:^|,)\s*(\w+)/g))];
}

/** Each module on the way to every name that is imported, from `root` or by leading dots. */
function importedFiles(text: string, root: string): string[][] {
  const from = [
    ...text.matchAll(/(?:^|[;:])[ \t]*from[ \t]+(\.*)([\w.]*)[ \t]*import\b[ \t]*(\([^)]*\)|[^\n;#]*)/gm),
  ].flatMap(([, dots, module, names]) =>
    ["", ...(names.match(/\w+/g) ?? [])].map((name) => ({ dots, parts: `${module}.${name}` })),
  );
  const plain = captures(text, /(?:^|[;:])[ \t]*import[ \t]+([\w., \t]+)/gm)
    .flatMap((names) => captures(names, /(?:^|,)\s*([\w.]+)/g))
    .map((parts) => ({ dots: "", parts }));
  const paths = [...from, ...plain].flatMap(({ dots, parts }) => {
    const start = dots === "" ? root : `./${"../".repeat(dots.length - 1)}`;
    return parts
      .split(".")
      .filter(Boolean)
      .map((_, depth, all) => join(start, ...all.slice(0, depth + 1)));
  });
  return unique(paths).map((path) => [join(path, "__init__.py"), `${path}.py`]);
}
