import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeCodec, serverCodec } from "./protocol.ts";

const blob = fc.uint8Array().map((bytes) => Buffer.from(bytes));
const batch = fc.array(fc.record({ input: blob, args: fc.array(fc.string()), files: fc.array(blob) }));

test("batches arrive whole, however their stream is cut", () => {
  const arriveWhole = (batches, size) => {
    const [stream, decode] = [Buffer.concat(batches.map(judgeCodec.encode)), serverCodec.decoder()];
    const received = [];
    for (let at = 0; at < stream.length; at += size) received.push(...decode(stream.subarray(at, at + size)));
    expect(received).toEqual(batches);
  };
  fc.assert(fc.property(fc.array(batch, { maxLength: 3 }), fc.integer({ min: 1, max: 900 }), arriveWhole), {
    seed: 1,
    numRuns: 40,
  });
});

test("an answer that is cut short is an error, and not a shorter output", () => {
  const answer = {
    status: 0,
    cpuTimeMs: 0,
    peakMemoryBytes: 0,
    stdout: Buffer.from("12"),
    stderr: Buffer.from("x"),
  };
  const frame = serverCodec.encode([answer]);
  frame.writeInt32BE(frame.length - 5);
  expect(() => judgeCodec.decoder()(frame)).toThrow(RangeError);
});
