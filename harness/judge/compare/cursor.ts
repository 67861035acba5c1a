import { chunks } from "../../files/content.ts";
import type { Content } from "../../model/content.ts";

export const END = -1;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;

/** Reads content a byte at a time, holding one chunk of it. */
export class Cursor {
  /** The byte under the cursor, or END. */
  byte: number = END;
  private readonly source: Generator<Buffer, void>;
  private chunk: Buffer = Buffer.alloc(0);
  private index = 0;
  private chunkOffset = 0;

  constructor(content: Content) {
    this.source = chunks(content);
    this.advance(0);
  }

  get offset(): number {
    return this.chunkOffset + this.index;
  }

  /** What is left of the current chunk. */
  get ahead(): Buffer {
    return this.chunk.subarray(this.index);
  }

  /** `distance` may reach the end of the current chunk, but not pass it. */
  advance(distance = 1): void {
    this.index += distance;
    if (this.index < this.chunk.length) {
      this.byte = this.chunk[this.index];
      return;
    }
    this.chunkOffset += this.chunk.length;
    this.index = 0;
    this.chunk = this.source.next().value ?? Buffer.alloc(0);
    this.byte = this.chunk[0] ?? END;
  }

  close(): void {
    this.source.return();
  }
}

export function withCursors<T>(one: Content, other: Content, use: (one: Cursor, other: Cursor) => T): T {
  const first = new Cursor(one);
  try {
    const second = new Cursor(other);
    try {
      return use(first, second);
    } finally {
      second.close();
    }
  } finally {
    first.close();
  }
}

export function isWhitespace(byte: number): boolean {
  return byte === SPACE || (byte >= 9 && byte <= CR);
}

export function isInToken(byte: number): boolean {
  return byte !== END && !isWhitespace(byte);
}
