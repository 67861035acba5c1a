import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { hashOf } from "../files/content.ts";
import { packageVersion } from "../files/package.ts";
import { shown } from "../files/paths.ts";
import { lazy, remembered } from "../model/lazy.ts";
import type { JudgeEvent } from "../model/options.ts";
import { byScripts, type Source } from "../model/problem.ts";
import type { Profile } from "../model/profiles.ts";
import { encodeLimits } from "../run/warm/protocol.ts";
import type { WorkerPool } from "../run/worker-pool.ts";
import { buildInto } from "./build.ts";
import { cached } from "./cache.ts";
import { currentEntry, type EntryMaker, programFolder } from "./inputs.ts";
import type { BuildSettings, Built } from "./languages/language.ts";
import { languageOf } from "./languages/registry.ts";
import type { Program } from "./program.ts";
import { buildScripted } from "./scripted.ts";
import { type SolutionFlags, setupFor } from "./setup.ts";
import { confinedImports, renamer, requireFile, stage } from "./stage.ts";
import { findTool, type Tool } from "./tools.ts";

export interface BuildOptions extends Partial<Omit<BuildSettings, "defines" | "flags">>, SolutionFlags {
  profile: Profile;
}

const version = lazy(packageVersion);

/** Builds each source once, and keeps the result by its content, settings and compiler, and all else that was read. */
export class Builder {
  /** Whether anything has been added to the cache. */
  hasBuilt = false;
  private readonly pool: WorkerPool;
  private readonly signal: AbortSignal | undefined;
  private readonly listener: (event: JudgeEvent) => void;
  private readonly tools = new Map<string, Promise<Tool>>();
  private readonly entries = new Map<string, Promise<string>>();
  private readonly id = randomUUID();
  private readonly underWay = new Set<string>();

  constructor(pool: WorkerPool, signal: AbortSignal | undefined, listener: (event: JudgeEvent) => void) {
    this.pool = pool;
    this.signal = signal;
    this.listener = listener;
  }

  /** Throws CompileError if the source is at fault. */
  async build(source: Source, options: BuildOptions): Promise<Program> {
    const { profile, typecheck = false, optimization = "full", sanitize = false, prelude } = options;
    requireFile(source.file);
    if (source.language === byScripts)
      return buildScripted(source, this.entry.bind(this), this.pool, this.signal);
    const language = languageOf(source);
    const files = stage(source, language, this.pool.isConfined ? confinedImports(source) : undefined);
    const { toolchain, flags, reads } = setupFor(source, language, options, this.pool.isConfined);
    const tool = await remembered(this.tools, JSON.stringify(toolchain), () => findTool(toolchain));
    const settings = {
      defines: language.takesDefines ? profile.defines : [],
      flags,
      typecheck,
      optimization,
      sanitize,
      prelude,
    };
    const contents = files.flatMap(({ path, bytes }) => [path, bytes]);
    const recipe = [
      version(),
      language.name,
      ...language.recipe,
      extname(source.file),
      ...(language.surroundings?.(source.file) ?? []),
      ...(language.hasUnknownInputs ? [this.id] : []),
    ];
    const { pool, signal } = this;
    // A confined compiler sees fewer files, and so may make another program.
    const key = hashOf(...recipe, tool.identity, JSON.stringify([settings, pool.isConfined]), ...contents);

    const entryFor =
      (subject: string): EntryMaker =>
      (name, make) =>
        this.entry(name, subject, make);
    const tell = (text: string): void => this.listener({ type: "notice", text, isOnce: true });
    const request = {
      tell,
      source,
      language,
      files,
      tool,
      settings,
      reads,
      pool,
      signal,
      entry: entryFor("headers"),
    };
    const kept = await currentEntry(entryFor(source.file), "build", key, (draft) =>
      buildInto(draft, request),
    );
    const folder = programFolder(kept.folder, kept.inputs);
    const {
      entry,
      aliases,
      usesImports = files.length > 1,
    }: Built = JSON.parse(readFileSync(join(kept.folder, "built.json"), "utf8"));
    const script = join(folder, entry);
    const context = {
      folder,
      entry,
      file: source.file,
      text: files[0].text,
      tool: tool.path,
      isConfined: pool.isConfined,
    };
    const command: Program["command"] = (limits, args = []) => {
      const own = language.command({ ...context, limits, profile, settings });
      return {
        ...own,
        argv: [...own.argv, ...args],
        reads: [folder, ...tool.reads, ...reads, ...(own.reads ?? [])],
      };
    };
    const importsInPlace = language.importsInPlace?.(context) ?? false;
    return {
      file: source.file,
      family: language.family,
      isNative: language.isNative ?? false,
      text: files[0].text,
      sourceNames: files.map(({ real }) => shown(real)),
      usesImports: usesImports || importsInPlace,
      importsInPlace,
      entry: script,
      command,
      warmCommand:
        language.warmServer &&
        (async (limits, warmLimits) =>
          language.warmServer?.({
            folder,
            entry,
            script,
            text: files[0].text,
            flags,
            own: command(limits),
            settings: encodeLimits(warmLimits),
            commandFor: async (server) => (await this.build(server, { profile })).command(limits),
          })),
      rename: renamer(files, folder, aliases),
    };
  }

  /** A cache entry, made once however many ask for it at a time. */
  entry(name: string, subject: string, make: (folder: string) => Promise<void>): Promise<string> {
    const makeAndTell = async (folder: string): Promise<void> => {
      this.hasBuilt = true;
      this.underWay.add(subject);
      this.showStatus();
      try {
        await make(folder);
      } finally {
        this.underWay.delete(subject);
        this.showStatus();
      }
    };
    // Shared only while under way: a failure names the files of the one who asked first.
    const shared = this.entries.get(name);
    if (shared) return shared.catch(() => cached(name, makeAndTell));
    const entry = cached(name, makeAndTell).finally(() => this.entries.delete(name));
    this.entries.set(name, entry);
    return entry;
  }

  private showStatus(): void {
    const names = [...this.underWay].map((subject) => shown(subject).split("/").at(-1));
    if (names.length > 0) this.listener({ type: "status", text: `building ${names.join(", ")}` });
  }
}
