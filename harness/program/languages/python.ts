import { join } from "node:path";
import { captures } from "../../files/code.ts";
import { packageFile } from "../../files/package.ts";
import { scriptServer } from "../warm-servers.ts";
import type { Language } from "./language.ts";

/** Checks syntax, and drops a neighbour such as `queue.py` that would hide the real module. */
const prepare = `
import importlib.util, os, sys
sys.tracebacklimit = 0
main, *neighbours = sys.argv[1:]
for file in neighbours:
    if importlib.util.find_spec(os.path.basename(file)[:-3]):
        os.remove(file)
compile(open(main, "rb").read(), main, "exec")
`;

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
    recipe: ["python 1", prepare],
    imports: (text) => importedModules(text).map((module) => [`${module}.py`]),
    warmServer: (context) =>
      scriptServer(context, packageFile("harness/run/warm/fork-server.py"), importedModules(context.text)),
    copyOf,
    async build({ main, imported, tool, compile }) {
      await compile([tool, "-B", "-c", prepare, main, ...imported]);
      return { entry: main };
    },
    command: ({ tool, folder, entry }) => ({
      argv: [tool, join(folder, entry)],
      // A fixed hash seed fixes the order of sets, so that a run can be repeated.
      env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1" },
    }),
  };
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
