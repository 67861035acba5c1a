import { StringDecoder } from "node:string_decoder";

/** How one end of a conversation writes its messages, and reads the other's. */
export interface Codec<Sent, Received> {
  encode(message: Sent): Buffer;
  /** Gives a function that takes a stream's chunks, and returns the messages which each one completes. */
  decoder(): (chunk: Buffer) => Received[];
}

export function jsonLines<Sent, Received>(): Codec<Sent, Received> {
  return {
    encode: (message) => Buffer.from(`${JSON.stringify(message)}\n`),
    decoder() {
      const utf8 = new StringDecoder();
      let unread = "";
      return (chunk) => {
        const lines = utf8.write(chunk).split("\n");
        lines[0] = unread + lines[0];
        unread = lines.pop() ?? "";
        return lines.map((line) => JSON.parse(line));
      };
    },
  };
}
