import { join } from "node:path";
import { captures } from "../../files/code.ts";
import { isFile } from "../../files/paths.ts";
import { CompileError } from "../program.ts";
import { forkServer } from "../warm-servers.ts";
import { headerInputs, headersNamed } from "./headers.ts";
import type { Language, Prelude, Scratch, Toolchain } from "./language.ts";

const steering = {
  runs: ["as", "ld"],
  variables: [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
  ],
};

const gcc: Toolchain = {
  ...steering,
  names: ["gcc", "clang", "cc"],
  install: "apt install gcc, or xcode-select --install",
};
const gpp: Toolchain = {
  ...steering,
  names: ["g++", "clang++"],
  install: "apt install g++, or xcode-select --install",
};

const everything = "bits/stdc++.h";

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
  const flags = [`-std=${standard}`, "-pthread"];
  const recipe = ["c 1", ...flags];
  return {
    name,
    family: "c",
    extensions,
    stagedAs: isCpp ? ".cpp" : ".c",
    isNative: true,
    takesDefines: true,
    linksFiles: true,
    toolchain: isCpp ? gpp : gcc,
    recipe,
    includePaths: ["CPATH", isCpp ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH"],
    warmServer: forkServer,
    importsItself: true,
    references: headersNamed,
    imports: (text) =>
      captures(text, /^[ \t]*#[ \t]*include[ \t]*(?:"|<(?=testlib))([^">\n]+)/gm).map((path) => [path]),
    async build(context) {
      const { main, text, companions, tool, settings, compile, shared, remove, write } = context;
      const { prelude } = settings;
      const defines = settings.defines.map((define) => `-D${define}`);
      const driver = [tool, ...flags, settings.optimize ? "-O2" : "-O0", ...defines];
      const compiler = [...driver, "-x", isCpp ? "c++" : "c"];
      // A precompiled header is read before pragmas take effect, which could change the program.
      const usesEverything = isCpp && text.includes(`<${everything}>`) && !text.includes("#pragma GCC");
      const header =
        usesEverything && settings.optimize && !prelude
          ? await shared([...recipe, ...compiler], (scratch) => precompile(scratch, compiler))
          : undefined;
      const folders = header && isFile(join(header.folder, `${everything}.gch`)) ? [header.folder] : [];
      const own =
        prelude &&
        (await shared([...recipe, ...compiler, JSON.stringify(prelude)], (scratch) =>
          buildPrelude(scratch, compiler, prelude),
        ));
      const [forced, objects] = own
        ? [["-include", join(own.folder, prelude.header)], [join(own.folder, "unit.o")]]
        : [[], []];
      const reads = own ? [own.folder] : folders;
      // `__FILE__` is a path from the scratch folder, so a source that includes it is looked for there.
      const includes = [...forced, "-iquote", ".", ...[...folders, "include"].map((folder) => `-I${folder}`)];
      // One at a time, since each would overwrite the last one's list of headers.
      const units = [main, ...companions].map((unit, index) => ({
        unit,
        object: `objects/${index}.o`,
        list: `objects/${index}.d`,
      }));
      for (const { unit, object, list } of units) {
        write(list, "");
        await compile(
          [...compiler, ...includes, "-w", "-fmax-errors=20", "-MD", "-MF", list, "-c", unit, "-o", object],
          reads,
        );
      }
      await compile(
        [...driver, "-w", ...units.map(({ object }) => object), ...objects, "-o", "main", "-lm"],
        reads,
      );
      const inputs = await headerInputs(
        context,
        compiler,
        units.map(({ list }) => list),
      );
      remove("objects");
      return { entry: "main", inputs: [...inputs, ...((header ?? own)?.inputs ?? [])] };
    },
    command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
  };
}

async function precompile(scratch: Scratch, compiler: string[]): Promise<string[]> {
  const { write, compile, remove } = scratch;
  write("objects/all.h", `#include <${everything}>\n`);
  // For a second #include of it, or a source whose macros rule the compiled one out.
  write(everything, `#include_next <${everything}>\n`);
  try {
    const output = ["-MD", "-MF", "objects/all.d", "-o", `${everything}.gch`];
    await compile([...compiler, "-x", "c++-header", "-c", "objects/all.h", ...output]);
    return await headerInputs(scratch, compiler, ["objects/all.d"]);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    // An entry without it remembers that this compiler cannot do it.
    remove(`${everything}.gch`);
    return [];
  } finally {
    remove("objects");
  }
}

async function buildPrelude(
  scratch: Scratch,
  compiler: string[],
  { files, header, unit }: Prelude,
): Promise<string[]> {
  for (const [name, text] of Object.entries(files)) scratch.write(name, text);
  await scratch.compile([...compiler, "-std=gnu++17", "-w", "-c", unit, "-o", "unit.o"]);
  await scratch.compile([
    ...compiler,
    "-x",
    "c++-header",
    "-w",
    "-c",
    header,
    "-MD",
    "-MF",
    "header.d",
    "-o",
    `${header}.gch`,
  ]);
  return headerInputs(scratch, compiler, ["header.d"]);
}
