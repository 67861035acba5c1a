import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { hashOf, slice } from "../files/content.ts";
import { filesBelow } from "../files/paths.ts";
import { cutShort, escapeBytes } from "../files/text.ts";
import { removeTree } from "../files/write.ts";
import { JudgeError } from "../model/error.ts";
import { MiB } from "../model/limits.ts";
import type { Source } from "../model/problem.ts";
import type { Box } from "../run/box.ts";
import { ceilingsFor, howItEnded, ranCleanly } from "../run/job.ts";
import type { WorkerPool } from "../run/worker-pool.ts";
import type { BuildSettings, Built, Language } from "./languages/language.ts";
import { CompileError } from "./program.ts";
import { renamer, type StagedFile } from "./stage.ts";
import type { Tool } from "./tools.ts";

export interface BuildRequest {
  source: Source;
  language: Language;
  files: StagedFile[];
  tool: Tool;
  settings: BuildSettings;
  pool: WorkerPool;
  signal: AbortSignal | undefined;
  entry(name: string, make: (folder: string) => Promise<void>): Promise<string>;
}

const compilerCeilings = ceilingsFor({ timeLimitMs: 30_000, memoryLimitMiB: 2048 }, 512 * MiB);
const longestOutput = 16_000;

/** The machine's faults, which must not pass for the source's. */
const brokenToolchain =
  /^\S+: (?:fatal )?error: cannot execute '|^error: linker `\w+` not found|: No space left on device$/m;

/** Follows a language's recipe in a scratch folder, and copies what it made into `folder`. */
export function buildInto(folder: string, request: BuildRequest): Promise<Built> {
  const { source, language, files, tool, settings, pool } = request;
  return inOwnBox(pool, async (box) => {
    const at = (path: string): string => join(box.work, path);
    for (const { path, bytes } of files) write(at(path), bytes);
    const [main, ...others] = files;
    const pathsOf = (isCompanion: boolean): string[] =>
      others
        .filter(({ real }) => (source.companions ?? []).includes(real) === isCompanion)
        .map(({ path }) => path);
    const built = await language.build({
      main: main.path,
      extension: extname(source.file),
      text: main.text,
      imported: pathsOf(false),
      companions: pathsOf(true),
      tool: tool.path,
      settings,
      compile: (argv, reads = []) => compile(request, box, argv, reads),
      precompile: (header, argv) => precompile(request, header, argv),
      reject: (message) => {
        throw new CompileError(message);
      },
      write: (path, text) => write(at(path), text),
      read: (path) => readFileSync(at(path)),
      filesBelow: (path) => filesBelow(at(path)).map((file) => relative(box.work, file)),
    });
    removeTree(at("include"));
    cpSync(box.work, folder, { recursive: true });
    return built;
  });
}

async function compile(request: BuildRequest, box: Box, argv: string[], reads: string[]): Promise<void> {
  const { files, tool, pool, signal } = request;
  const job = { argv, reads: [...tool.reads, ...reads], ceilings: compilerCeilings, signal };
  const run = await pool.withWorker(() => box.runInPlace(job));
  if (ranCleanly(run)) return;

  const said = escapeBytes(Buffer.concat([slice(run.stdout, 0, longestOutput), run.stderr])).trim();
  if (brokenToolchain.test(said)) {
    throw new JudgeError(`${tool.path} is not working: ${said.split("\n")[0]}. Try "judge doctor".`);
  }
  const copies = filesBelow(join(box.work, "java")).map((file) => relative(box.work, file));
  const output = cutShort(renamer(files, box.work, copies)(said), longestOutput);
  const isOwnExit = run.stopped === "" && run.signal === undefined && output !== "";
  throw new CompileError(isOwnExit ? output : `The compiler ${howItEnded(run)}.\n${output}`.trim());
}

async function precompile(
  request: BuildRequest,
  header: string,
  argv: string[],
): Promise<string | undefined> {
  const compiled = `${header}.gch`;
  const folder = await request.entry(`header-${hashOf(request.tool.identity, header, ...argv)}`, (draft) =>
    inOwnBox(request.pool, async (box) => {
      write(join(box.work, "all.h"), `#include <${header}>\n`);
      try {
        await compile(request, box, [...argv, "-x", "c++-header", "all.h", "-o", "all.gch"], []);
        cpSync(join(box.work, "all.gch"), join(draft, compiled));
        // For a second #include of it, or a source whose macros rule the compiled one out.
        write(join(draft, header), `#include_next <${header}>\n`);
      } catch (error) {
        // The empty entry remembers that this compiler cannot do it.
        if (!(error instanceof CompileError)) throw error;
      }
    }),
  );
  return existsSync(join(folder, compiled)) ? folder : undefined;
}

async function inOwnBox<T>(pool: WorkerPool, work: (box: Box) => Promise<T>): Promise<T> {
  const box = pool.openBox();
  try {
    return await work(box);
  } finally {
    await pool.closeBox(box);
  }
}

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
