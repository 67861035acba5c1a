import { join } from "node:path";
import { captures } from "../../files/code.ts";
import { forkServer } from "../warm-servers.ts";
import { prerequisites } from "./dependency-file.ts";
import type { Language } from "./language.ts";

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
  imports: (text) => [
    ...captures(text, /\bmod (\w+);/g).map((name) => [`${name}.rs`, `${name}/mod.rs`]),
    ...captures(text, /\binclude!\s*\(\s*"([^/"\n][^"\n]*)"/g).map((path) => [path]),
  ],
  references: (text) => captures(text, /(?:\binclude(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"/g),
  async build({ main, tool, settings, compile, read }) {
    const checks = settings.sanitize ? ["-Coverflow-checks=on"] : [];
    await compile([tool, ...flags, ...checks, "--emit=link=main,dep-info=main.d", main]);
    const list = read("main.d").toString();
    const variables = captures(list, /^# env-dep:([^=\n]+)/gm).map((name) => `$${name}`);
    return { entry: "main", inputs: [...prerequisites(list), ...variables] };
  },
  command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
};
