import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import vm from "node:vm";
import { captures, codeOnly } from "../../files/code.ts";
import { packageFile } from "../../files/package.ts";
import { upwardFrom } from "../../files/paths.ts";
import { JudgeError } from "../../model/error.ts";
import { commonJsParameters } from "../../run/commonjs.ts";
import type { BuildContext, Built, Language } from "./language.ts";
import { node16Warnings } from "./portability.ts";

export const typescript: Language = script("typescript", [".ts", ".mts", ".cts"]);
export const javascript: Language = script("javascript", [".js", ".mjs", ".cjs"]);

/** Solutions switch on the platform to choose between /dev/stdin and a local file. */
const pretendLinux = 'Object.defineProperty(process, "platform", { value: "linux" });\n';

const giveRequire =
  'import { createRequire as judgeCreateRequire } from "node:module";' +
  "globalThis.require = judgeCreateRequire(import.meta.url);";

function script(name: string, extensions: string[]): Language {
  return {
    name,
    family: "node",
    extensions,
    stagedAs: extensions[0],
    toolchain: { names: [process.execPath], install: "https://nodejs.org" },
    imports: (text) =>
      captures(text, /\b(?:from|import|require)\s*\(?\s*["'`](\.\.?\/[^"'`\n]*)/g).map(placesFor),
    baekjoonWarnings: node16Warnings,
    // Before Node 20.18 a context's globals can only be slow ones.
    warmServer: (entry) =>
      entry.endsWith(".mjs") || !vm.constants?.DONT_CONTEXTIFY
        ? undefined
        : { script: packageFile("dist/vm-server.cjs"), preload: [] },
    async build(context) {
      // Keeps any package.json above the folder from making these files modules.
      context.write("package.json", "{}");
      context.write("linux.cjs", pretendLinux);
      const isTypeScript = name === "typescript";
      if (isTypeScript && context.settings.typecheck) await typecheck(context);
      return !isTypeScript && runsAsItIs(context) ? { entry: context.main } : transpile(context);
    },
    command: ({ tool, folder, sourceFolder, entry, profile }) => ({
      argv: [
        tool,
        ...(profile.nodeStackKiB ? [`--stack-size=${profile.nodeStackKiB}`] : []),
        ...(process.platform === "linux" ? [] : ["--require", join(folder, "linux.cjs")]),
        ...(entry.startsWith("main.") ? ["--enable-source-maps"] : []),
        join(folder, entry),
      ],
      env: {
        NODE_PATH: upwardFrom(sourceFolder)
          .map((each) => join(each, "node_modules"))
          .join(":"),
      },
    }),
  };
}

function placesFor(path: string): string[] {
  const endings = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];
  const places = [...endings.map((ending) => path + ending), path.replace(/\.([mc]?)js$/, ".$1ts")];
  return places.filter((place) => /\.(?:[mc]?[jt]s|json)$/.test(place));
}

/** Plain CommonJS is not touched: no transform is as faithful as none. Compiling it runs nothing. */
function runsAsItIs({ text, imported, extension }: BuildContext): boolean {
  if (imported.length > 0 || extension === ".mjs") return false;
  try {
    vm.compileFunction(text.replace(/^#!.*/, ""), commonJsParameters);
    return true;
  } catch {
    return false;
  }
}

/** To CommonJS, which starts sooner and allows implicit globals, unless only a module will do. */
async function transpile({ main, text, extension, imported, compile }: BuildContext): Promise<Built> {
  const esbuild = join(platformPackage("esbuild", "@esbuild/"), "bin", "esbuild");
  const to = async (entry: string, ...flags: string[]): Promise<Built> => {
    const bundling = imported.length > 0 ? ["--bundle", "--packages=external"] : [];
    const target = ["--platform=node", `--target=node${process.versions.node}`, "--tsconfig-raw={}"];
    const output = [`--outfile=${entry}`, "--sourcemap", "--log-level=error", "--color=false"];
    await compile([esbuild, main, ...bundling, ...target, ...output, ...flags], [esbuild]);
    return { entry };
  };
  const toModule = (): Promise<Built> => to("main.mjs", "--format=esm", `--banner:js=${giveRequire}`);
  if (extension === ".mjs" || /\bimport\.meta\b/.test(codeOnly(text))) return toModule();
  return to("main.cjs", "--format=cjs").catch((error: Error) => {
    if (error.message.includes("Top-level await")) return toModule();
    throw error;
  });
}

async function typecheck({ main, compile }: BuildContext): Promise<void> {
  const compiler = platformPackage("typescript", "@typescript/typescript-");
  const types = packageFolder("@types/node", import.meta.url);
  const reads = [compiler, types, packageFolder("undici-types", join(types, "package.json"))];
  const flags = (
    "--noEmit --pretty false --strict false --skipLibCheck --target es2023 --lib es2023 --module preserve " +
    "--moduleDetection force --allowImportingTsExtensions --ignoreConfig --types node --typeRoots"
  ).split(" ");
  await compile([join(compiler, "lib", "tsc"), ...flags, dirname(types), main], reads);
}

/** Where a dependency keeps its binary for this machine. Run directly, it can be limited and confined. */
function platformPackage(owner: string, prefix: string): string {
  const from = join(packageFolder(owner, import.meta.url), "package.json");
  return packageFolder(`${prefix}${process.platform}-${process.arch}`, from);
}

function packageFolder(name: string, from: string): string {
  try {
    return dirname(createRequire(from).resolve(`${name}/package.json`));
  } catch {
    throw new JudgeError(
      `The package ${name} is missing. Install local-judge again, with optional dependencies.`,
    );
  }
}
