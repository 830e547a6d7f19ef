// @ts-ignore: It has no types, which only tsc minds.
import Bunzip from "seek-bzip";
import { concat } from "../../base/bytes.ts";
import type { JobContext } from "../../jobs/job.ts";
import type { Block } from "./job.ts";

/** "BZh9": the header that allows blocks of any size. */
const HEADER = [0x42, 0x5a, 0x68, 0x39];

export function decodeBlock({ bit }: { bit: number }, { read, size }: JobContext): Block {
  const input = concat([HEADER, read(0, size)]);
  let position = 0;
  const source = Object.assign(new Bunzip.Stream(), {
    seek: (to: number) => position = to,
    readByte() {
      if (position === input.length) throw new RangeError("The block is cut short.");
      return input[position++];
    },
  });

  let output: Uint8Array = new Uint8Array(64 * 1024);
  let length = 0;
  function writeByte(byte: number): void {
    if (length === output.length) output = concat([output, output]);
    output[length++] = byte;
  }

  try {
    Bunzip.decodeBlock(source, 8 * HEADER.length + bit, { writeByte });
  } catch (error) {
    if (position === input.length) return "cut";
    if (Object.hasOwn(error as Error, "errorCode")) return "damaged";
    throw error;
  }
  return { bytes: output.slice(0, length), touched: position - HEADER.length };
}
