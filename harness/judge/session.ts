import { availableParallelism } from "node:os";
import { packageFile } from "../files/package.ts";
import type { JudgeEvent, Options } from "../model/options.ts";
import { childSignal } from "../model/signal.ts";
import { Builder } from "../program/builder.ts";
import { trimCache } from "../program/cache.ts";
import { chooseLauncher } from "../program/launcher.ts";
import { hasProc } from "../run/process-tree.ts";
import { findBubblewrap } from "../run/sandbox.ts";
import { WorkerPool } from "../run/worker-pool.ts";

/** What every job of one command shares. */
export interface Session {
  pool: WorkerPool;
  builder: Builder;
  signal: AbortSignal;
  status(text: string): void;
  tellOnce(text: string): void;
  close(): Promise<void>;
}

export type Listener = (event: JudgeEvent) => void;

/** `caseFolders` are kept out of a sandbox's sight. */
export async function openSession(
  options: Options,
  listener?: Listener,
  caseFolders: string[] = [],
): Promise<Session> {
  const hidden = [packageFile("cases"), ...new Set(caseFolders)];
  const sandbox = options.sandbox ? { bubblewrap: findBubblewrap(), hidden } : undefined;
  const { launcher, portableBecause } = await chooseLauncher();
  if (portableBecause) {
    const unknown = hasProc
      ? "Peak memory is unknown."
      : "CPU time and memory are unknown; wall time is judged.";
    listener?.({
      type: "notice",
      isOnce: true,
      text: `Using the portable runner, because ${portableBecause}. ${unknown}`,
    });
  }
  const { signal, abort } = childSignal(options.signal);
  const status = (text: string): void => listener?.({ type: "status", text });
  const pool = new WorkerPool({ launcher, sandbox }, options.jobs ?? availableParallelism());
  const builder = new Builder(pool, signal, (event) => listener?.(event));
  return {
    pool,
    builder,
    signal,
    status,
    tellOnce: (text) => listener?.({ type: "notice", text, isOnce: true }),
    async close() {
      abort();
      await pool.close();
      if (builder.hasBuilt) trimCache();
    },
  };
}

export async function withSession<T>(
  opening: Promise<Session>,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await opening;
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}
