import { createInterface, type ReadLineOptions } from "node:readline";
import { Readable } from "node:stream";
import { format } from "node:util";
import { isUint8Array } from "node:util/types";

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
  readonly globals: Record<string, unknown> & { process: { stdout: unknown } };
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
    const ignore = (...values: unknown[]): void => void format(...values);
    const log = (...values: unknown[]): void => void this.write(`${format(...values)}\n`);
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

  result(): { status: number; stdout: Buffer } {
    const status = (this.status ?? this.exitCode ?? 0) & 0xff;
    return { status, stdout: Buffer.concat(this.output) };
  }

  private fakeProcess(args: string[]): { stdout: unknown } {
    const shim = this;
    const write = (data: unknown, more?: unknown): boolean => this.write(this.plainData(data, more));
    const discard = (data: unknown, more?: unknown): boolean => this.plainData(data, more) !== undefined;
    return this.partial({
      argv: [process.execPath, ...args],
      env: { ...process.env },
      platform: process.platform,
      nextTick: process.nextTick,
      stdout: this.partial({ write, fd: 1, isTTY: undefined }),
      stderr: this.partial({ write: discard, fd: 2 }),
      get stdin(): Readable {
        shim.stream ??= Object.assign(new Readable({ read() {} }), { fd: 0 });
        return shim.stream;
      },
      get exitCode(): number | undefined {
        return shim.exitCode;
      },
      exit: (status?: number): never => {
        if (status !== undefined && !Number.isSafeInteger(status)) this.unsupported();
        this.end(status ?? this.exitCode ?? 0);
        throw new Error("process.exit");
      },
    });
  }

  private fakeFs(): object {
    const writeTo = (descriptor: unknown, data: unknown, ...more: unknown[]): number => {
      const plain = descriptor === 1 && more.length === 0 ? this.plainData(data) : this.unsupported();
      this.write(plain);
      return Buffer.byteLength(plain);
    };
    return this.partial({
      readFileSync: (file: unknown, options?: Encoding): Buffer | string => {
        // Opening /dev/stdin starts again from the top; descriptor 0 goes on from where it was.
        const bytes =
          file === 0 ? this.take(Infinity) : stdinPaths.includes(file) ? this.input : this.unsupported();
        const { encoding, ...more } = typeof options === "object" ? { ...options } : { encoding: options };
        const isPlain = Object.keys(more).length === 0 && (encoding == null || Buffer.isEncoding(encoding));
        if (!isPlain) return this.unsupported();
        return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
      },
      readSync: (
        descriptor: unknown,
        into: Uint8Array,
        offset = 0,
        length?: number,
        at?: unknown,
      ): number => {
        const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
        const isPlain = descriptor === 0 && isUint8Array(into) && into.length > 0 && (at ?? -1) === -1;
        if (!isPlain || !isCount(offset) || (length === undefined ? offset > 0 : !isCount(length)))
          return this.unsupported();
        if (offset + (length ?? 0) > into.length) return this.unsupported();
        return this.take(length ?? into.length - offset).copy(into, offset);
      },
      writeSync: writeTo,
      writeFileSync: (...args: Parameters<typeof writeTo>): void => void writeTo(...args),
    });
  }

  private createInterface(from: ReadLineOptions | Readable): unknown {
    const { input, terminal, crlfDelay, output, ...more } =
      from instanceof Readable ? ({ input: from } as ReadLineOptions) : from;
    const isPlain = Object.keys(more).length === 0 && (!output || output === this.globals.process.stdout);
    if (input !== this.stream || terminal || !isPlain) return this.unsupported();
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

  /** Node refuses most other arguments, each in a way of its own, so those are left to it. */
  private plainData(data: unknown, more?: unknown): string | Uint8Array {
    return (typeof data === "string" || isUint8Array(data)) && more === undefined ? data : this.unsupported();
  }

  private write(data: string | Uint8Array): boolean {
    if (this.status !== undefined) return true;
    const bytes = Buffer.from(data);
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
        if (name !== "exitCode" || !Number.isSafeInteger(value)) this.unsupported();
        this.exitCode = value;
        return true;
      },
    });
  }

  private unsupported(): never {
    this.isUnsupported = true;
    throw new Error("Not covered by the warm runner");
  }
}
