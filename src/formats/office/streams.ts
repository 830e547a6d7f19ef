// Whole streams of a compound file that is in memory.
import { concat } from "../../base/bytes.ts";
import { type Extent, topStreams } from "./compound.ts";

export interface Stream {
  bytes: Uint8Array;
  extents: Extent[];
}

/** Copies of the streams of those names at the top of the file. One that is not there is empty. */
export async function streamsOf(file: Uint8Array, names: string[]): Promise<Stream[]> {
  const streams = await topStreams((start, end) => Promise.resolve(file.subarray(start, end)), file.length);
  const found: Stream[] = [];
  for (const name of names) {
    const extents = await streams.get(name.toLowerCase())?.() ?? [];
    found.push({ bytes: concat(extents.map(({ start, end }) => file.subarray(start, end))), extents });
  }
  return found;
}

/** A copy of the file with the stream as it now is. */
export function withStream(file: Uint8Array, { bytes, extents }: Stream): Uint8Array {
  const copy = new Uint8Array(file);
  let at = 0;
  for (const { start, end } of extents) {
    const place = copy.subarray(start, end);
    place.set(bytes.subarray(at, at += place.length));
  }
  return copy;
}
