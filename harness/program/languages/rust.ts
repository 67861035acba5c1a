import { basename, join } from "node:path";
import { captures } from "../../files/code.ts";
import { stemOf } from "../../files/paths.ts";
import { CompileError } from "../program.ts";
import { forkServer } from "../warm-servers.ts";
import { buildWithCargo, manifestOf } from "./cargo.ts";
import { prerequisites } from "./dependency-file.ts";
import type { BuildContext, Built, Language } from "./language.ts";

const flags = ["--edition=2021", "-O", "-Awarnings", "-Cstrip=debuginfo"];

export const rust: Language = {
  name: "rust",
  family: "rust",
  extensions: [".rs"],
  stagedAs: ".rs",
  isNative: true,
  hasSanitizers: true,
  warmServer: forkServer,
  toolchain: {
    names: ["rustc"],
    install: "https://rustup.rs, or apt install rustc",
    runs: ["cc", "ld"],
    variables: ["LIBRARY_PATH", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"],
    locate: { args: ["--print", "sysroot"], parse: ([sysroot]) => [join(sysroot, "bin", "rustc"), sysroot] },
  },
  recipe: ["rust 1", ...flags],
  // A project's crates are built with it the first time.
  buildTimeMs: 180_000,
  surroundings: (file) => (manifestOf(file) ? [file] : []),
  imports(text, { file, main }) {
    const own = file === main || basename(file) === "mod.rs" ? "" : `${stemOf(file)}/`;
    const folders = [own, "", ...captures(text, /\bmod (\w+)\s*\{/g).map((inline) => `${own}${inline}/`)];
    const placesOf = (name: string): string[] =>
      folders.flatMap((folder) => [`${folder}${name}.rs`, `${folder}${name}/mod.rs`]);
    return [
      ...captures(text, /\bmod (\w+)\s*;/g).map(placesOf),
      ...captures(text, /(?:\binclude!\s*\(|#\[path\s*=)\s*"([^/"\n][^"\n]*)"/g).map((path) => [path]),
    ];
  },
  references: (text) => captures(text, /(?:\binclude(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"/g),
  async build(context) {
    const manifest = manifestOf(context.file);
    const { sanitize, flags: own } = context.settings;
    const added = [...(sanitize ? ["-Coverflow-checks=on"] : []), ...own];
    try {
      return await buildAlone(context, added);
    } catch (error) {
      const needsProject =
        error instanceof CompileError &&
        manifest &&
        (!context.isConfined || /\bE043[23]\b|\bE0463\b/.test(error.message));
      const built = needsProject ? await buildWithCargo(context, manifest, added) : undefined;
      if (built) return built;
      throw error;
    }
  },
  command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
};

async function buildAlone({ main, tool, compile, read }: BuildContext, added: string[]): Promise<Built> {
  const hasEdition = added.some((flag) => flag.startsWith("--edition"));
  const usual = flags.filter((flag) => !(hasEdition && flag.startsWith("--edition")));
  await compile([tool, ...usual, ...added, "--emit=link=main,dep-info=main.d", main]);
  const list = read("main.d").toString();
  const variables = captures(list, /^# env-dep:([^=\n]+)/gm).map((name) => `$${name}`);
  return { entry: "main", inputs: [...prerequisites(list), ...variables] };
}
