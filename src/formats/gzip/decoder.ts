// What gzip, zstd, bzip2 and xz each supply. `unwrapper` does the rest.
import type { FileContext } from "../../format/format.ts";
import type { ReadAhead } from "./read_ahead.ts";

/** A place that decoding can start from. */
export interface Place {
  /** How far into the compressed file it is, in bytes. bzip2 has eighths. */
  input: number;
  /** What the decoder must know there. */
  state?: Uint8Array;
  checksum?: number;
}

export interface Step {
  bytes: Uint8Array;
  /** The place after these bytes, if decoding can start there. Its state is good only until the next step. */
  place?: Place;
}

/** How the compressed data ended. `trailing` is a whole stream followed by something else. */
export type Ending = "whole" | "cut" | "damaged" | "trailing";

/** Decodes from a place to the end, in steps short enough not to stall the event loop. */
export type Decoder = (read: ReadAhead, from: Place, context: FileContext) => AsyncGenerator<Step, Ending>;

/** Where the zeros that may pad a stream end. */
export async function skipZeros(read: ReadAhead, start: number, context: FileContext): Promise<number> {
  for (let bytes; (bytes = await read(start)).length; start += bytes.length) {
    const zeros = bytes.findIndex((byte) => byte !== 0);
    if (zeros >= 0) return start + zeros;
    await context.pace();
  }
  return start;
}
