import { getBOMEncoding } from "@exodus/bytes/encoding.js";

const LF = 10;
const CR = 13;

/** Undoes what editors and shells do to a case: UTF-16, a BOM, CRLF and a missing final newline. */
export function* cleanChunks(source: Iterable<Buffer>): Generator<Buffer, void> {
  let lastByte: number | undefined;
  let heldCr = false;
  for (const piece of asUtf8(source)) {
    if (piece.length === 0) continue;
    // A CR that ends a piece waits for the next, which may begin with its LF.
    const joined: Buffer = heldCr ? Buffer.concat([Buffer.of(CR), piece]) : piece;
    heldCr = joined.at(-1) === CR;
    const chunk = withoutCrlf(heldCr ? joined.subarray(0, -1) : joined);
    if (chunk.length === 0) continue;
    lastByte = chunk.at(-1);
    yield chunk;
  }
  if (heldCr || (lastByte !== undefined && lastByte !== LF)) yield Buffer.of(LF);
}

export function cleanBytes(bytes: Buffer | string): Buffer {
  return Buffer.concat([...cleanChunks([Buffer.from(bytes)])]);
}

/** The bytes that a solution would get if these were stored as a case. Clean ones are not copied. */
export function asStored(bytes: Buffer, casesAsIs: boolean): Buffer {
  const isPlainlyClean = bytes.at(-1) === LF && bytes[0] < 0xef && !bytes.includes(CR);
  if (casesAsIs || isPlainlyClean) return bytes;
  const cleaned = cleanBytes(bytes);
  return cleaned.equals(bytes) ? bytes : asStored(cleaned, false);
}

function withoutCrlf(chunk: Buffer): Buffer {
  if (!chunk.includes(CR)) return chunk;
  return Buffer.from(chunk.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

/** Only UTF-16 is decoded. Any other case keeps its bytes, which need not be text at all. */
function* asUtf8(source: Iterable<Buffer>): Generator<Buffer, void> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for (const chunk of source) {
    if (convert) {
      yield convert(chunk);
    } else {
      const encoding = getBOMEncoding(chunk);
      convert = encoding === null || encoding === "utf-8" ? (each) => each : converterFrom(encoding);
      yield convert(encoding === "utf-8" ? chunk.subarray(Buffer.byteLength("\ufeff")) : chunk);
    }
  }
}

function converterFrom(encoding: string): (chunk: Buffer) => Buffer {
  const decoder = new TextDecoder(encoding);
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}
