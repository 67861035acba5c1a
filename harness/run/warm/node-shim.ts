import { createInterface, type ReadLineOptions } from "node:readline";
import { Readable } from "node:stream";
import { format } from "node:util";

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null } | null;

const stdinPaths: unknown[] = ["/dev/stdin", "./dev/stdin", "dev/stdin"];

/** The size in which Node reads a file on stdin. Code that mishandles chunks fails here as it would there. */
const chunkBytes = 65_536;

/** What a module loader or `await` may ask of any object. */
const harmlessNames: unknown[] = ["__esModule", "default", "then"];

/**
 * The part of Node that solutions use, made anew for one run over one input. Touching anything
 * else sets `isUnsupported`, even if the program catches the error.
 */
export class NodeShim {
  isUnsupported = false;
  overflowed = false;
  readonly module: { exports: object } = { exports: {} };
  readonly require: (name: string) => unknown;
  readonly globals: Record<string, unknown>;
  private readonly input: Buffer;
  private readonly output: Buffer[] = [];
  private roomBytes: number;
  private position = 0;
  private stream: Readable | undefined;
  private hasStreamEnded = false;
  private status: number | undefined;
  private exitCode: number | undefined;

  constructor(input: Buffer, args: string[], outputBytes: number) {
    this.input = input;
    this.roomBytes = outputBytes;
    const ignore = (): boolean => true;
    const log = (...values: unknown[]): boolean => this.write(`${format(...values)}\n`);
    const console = this.partial({ log, info: log, error: ignore, warn: ignore });
    const fakeProcess = this.fakeProcess(args);
    const modules: Record<string, () => unknown> = {
      fs: () => this.fakeFs(),
      readline: () => this.partial({ createInterface: (from: never) => this.createInterface(from) }),
      process: () => fakeProcess,
    };
    const require = (name: string): unknown =>
      (modules[name.replace(/^node:/, "")] ?? (() => this.unsupported()))();
    this.require = Object.assign(require, { main: this.module });
    this.globals = { console, process: fakeProcess, Buffer, queueMicrotask };
  }

  /** The first ending stands, and later output is dropped. */
  end(status: number): void {
    this.status ??= status;
  }

  /** Gives a listening program its next chunk. False when there is nothing more to wait for. */
  feedStdin(): boolean {
    if (!this.stream || this.hasStreamEnded || this.status !== undefined) return false;
    const chunk = this.take(chunkBytes);
    this.hasStreamEnded = chunk.length === 0;
    this.stream.push(this.hasStreamEnded ? null : Buffer.from(chunk));
    return true;
  }

  result(): { status: number; stdout: string } {
    const status = (this.status ?? this.exitCode ?? 0) & 0xff;
    return { status, stdout: Buffer.concat(this.output).toString("latin1") };
  }

  private fakeProcess(args: string[]): object {
    const shim = this;
    const write = (data: string | Uint8Array, more?: unknown): boolean =>
      more ? this.unsupported() : this.write(data);
    return this.partial({
      argv: [process.execPath, ...args],
      env: { ...process.env },
      platform: process.platform,
      nextTick: process.nextTick,
      stdout: this.partial({ write, fd: 1, isTTY: undefined }),
      stderr: this.partial({ write: () => true, fd: 2 }),
      get stdin(): Readable {
        shim.stream ??= Object.assign(new Readable({ read() {} }), { fd: 0 });
        return shim.stream;
      },
      get exitCode(): number | undefined {
        return shim.exitCode;
      },
      exit: (status?: number): never => {
        this.end(status ?? this.exitCode ?? 0);
        throw new Error("process.exit");
      },
    });
  }

  private fakeFs(): object {
    const writeTo = (descriptor: unknown, data: string | Uint8Array, ...more: unknown[]): number => {
      if (descriptor !== 1 || more.length > 0) return this.unsupported();
      this.write(data);
      return Buffer.byteLength(data);
    };
    return this.partial({
      readFileSync: (file: unknown, options?: Encoding): Buffer | string => {
        // Opening /dev/stdin starts again from the top; descriptor 0 goes on from where it was.
        const bytes =
          file === 0 ? this.take(Infinity) : stdinPaths.includes(file) ? this.input : this.unsupported();
        const encoding = typeof options === "string" ? options : options?.encoding;
        return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
      },
      readSync: (
        descriptor: unknown,
        into: Uint8Array,
        offset = 0,
        length?: number,
        at?: unknown,
      ): number => {
        if (descriptor !== 0 || typeof offset !== "number" || (at ?? -1) !== -1) return this.unsupported();
        if (into.BYTES_PER_ELEMENT !== 1 || offset + (length ?? 0) > into.length) return this.unsupported();
        return this.take(length ?? into.length - offset).copy(into, offset);
      },
      writeSync: writeTo,
      writeFileSync: writeTo,
    });
  }

  private createInterface(from: ReadLineOptions | Readable): unknown {
    const { input, terminal, crlfDelay } =
      from instanceof Readable ? ({ input: from } as ReadLineOptions) : from;
    if (input !== this.stream || terminal) return this.unsupported();
    const unsupported = (): never => this.unsupported();
    // These two write to the output, which has not been passed on.
    return Object.assign(createInterface({ input, crlfDelay }), {
      question: unsupported,
      prompt: unsupported,
    });
  }

  private take(length: number): Buffer {
    const bytes = this.input.subarray(this.position, this.position + length);
    this.position += bytes.length;
    return bytes;
  }

  private write(data: string | Uint8Array): boolean {
    if (this.status !== undefined) return true;
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw new TypeError("Not text or bytes");
    const bytes =
      typeof data === "string" || data.BYTES_PER_ELEMENT === 1 ? Buffer.from(data) : this.unsupported();
    this.roomBytes -= bytes.length;
    this.overflowed = this.roomBytes < 0;
    if (this.overflowed) throw new RangeError("Too much output");
    this.output.push(bytes);
    return true;
  }

  private partial<T extends object>(api: T): T {
    return new Proxy(api, {
      get: (target, name) =>
        name in target || typeof name === "symbol" || harmlessNames.includes(name)
          ? Reflect.get(target, name)
          : this.unsupported(),
      set: (_, name, value) => {
        if (name !== "exitCode" || typeof value !== "number") this.unsupported();
        this.exitCode = value;
        return true;
      },
    });
  }

  private unsupported(): never {
    this.isUnsupported = true;
    throw new Error("Not partial by the warm runner");
  }
}
