import { join } from "node:path";
import { captures } from "../../files/code.ts";
import type { Language } from "./language.ts";

export const rust: Language = {
  name: "rust",
  family: "rust",
  extensions: [".rs"],
  stagedAs: ".rs",
  isNative: true,
  toolchain: {
    names: ["rustc"],
    install: "https://rustup.rs, or apt install rustc",
    locate: { args: ["--print", "sysroot"], parse: ([sysroot]) => [join(sysroot, "bin", "rustc"), sysroot] },
  },
  imports: (text) => captures(text, /\bmod (\w+);/g).map((name) => [`${name}.rs`, `${name}/mod.rs`]),
  async build({ main, tool, compile }) {
    await compile([tool, "--edition=2021", "-O", "-Awarnings", "-Cstrip=debuginfo", main, "-o", "main"]);
    return { entry: "main" };
  },
  command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
};
