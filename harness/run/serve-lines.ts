import { readSync, writeSync } from "node:fs";

/** The other end of server.ts: answers each line of JSON on stdin, and may prepare for the next while the judge reads. */
export async function serveLines<Question, Answer>(
  answer: (question: Question) => Answer | Promise<Answer>,
  prepare?: () => void,
): Promise<void> {
  for (const line of linesOfStdin()) {
    const reply = Buffer.from(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
    for (let written = 0; written < reply.length; ) written += writeSync(1, reply, written);
    prepare?.();
  }
}

function* linesOfStdin(): Generator<string> {
  const buffer = Buffer.allocUnsafe(65_536);
  let pieces: Buffer[] = [];
  for (let length = readSync(0, buffer); length > 0; length = readSync(0, buffer)) {
    let rest = buffer.subarray(0, length);
    for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
      yield Buffer.concat([...pieces, rest.subarray(0, end)]).toString();
      pieces = [];
      rest = rest.subarray(end + 1);
    }
    pieces.push(Buffer.from(rest));
  }
}
