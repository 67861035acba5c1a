import { join } from "node:path";
import { captures } from "../../files/code.ts";
import type { Language, Toolchain } from "./language.ts";

const gcc: Toolchain = {
  names: ["gcc", "clang", "cc"],
  install: "apt install gcc, or xcode-select --install",
};
const gpp: Toolchain = { names: ["g++", "clang++"], install: "apt install g++, or xcode-select --install" };

export const cLanguages: Language[] = [
  compiled("c", "gnu11", [".c"]),
  compiled("c99", "gnu99"),
  compiled("c11", "gnu11"),
  compiled("c17", "gnu17"),
  compiled("cpp", "gnu++20", [".cpp", ".cc", ".cxx", ".c++", ".C"]),
  compiled("cpp11", "gnu++11"),
  compiled("cpp14", "gnu++14"),
  compiled("cpp17", "gnu++17"),
  compiled("cpp20", "gnu++20"),
  compiled("cpp23", "gnu++2b"),
];

function compiled(name: string, standard: string, extensions: string[] = []): Language {
  const isCpp = standard.includes("++");
  return {
    name,
    family: "c",
    extensions,
    stagedAs: isCpp ? ".cpp" : ".c",
    isNative: true,
    takesDefines: true,
    linksFiles: true,
    toolchain: isCpp ? gpp : gcc,
    imports: (text) =>
      captures(text, /^[ \t]*#[ \t]*include[ \t]*(?:"|<(?=testlib))([^">\n]+)/gm).map((path) => [path]),
    async build({ main, text, companions, tool, settings, compile, precompile }) {
      const defines = settings.defines.map((define) => `-D${define}`);
      const compiler = [tool, `-std=${standard}`, settings.optimize ? "-O2" : "-O0", "-pthread", ...defines];
      // A precompiled header is read before pragmas take effect, which could change the program.
      const usesEverything = isCpp && text.includes("<bits/stdc++.h>") && !text.includes("#pragma GCC");
      const headers =
        usesEverything && settings.optimize ? await precompile("bits/stdc++.h", compiler) : undefined;
      const folders = headers ? [headers] : [];
      const includes = [...folders, "include"].map((folder) => `-I${folder}`);
      const units = [main, ...companions];
      await compile(
        [...compiler, ...includes, "-w", "-fmax-errors=20", ...units, "-o", "main", "-lm"],
        folders,
      );
      return { entry: "main" };
    },
    command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
  };
}
