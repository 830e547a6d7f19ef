// A bzip2 stream is a header of 4 bytes, then blocks, then an end. Those start at any bit, each with a 48-bit marker.
import { hasSignature } from "../gzip/signature.ts";

export const HEADER_BYTES = 4;
/** A marker and the checksum that follows it. */
export const MARKER_BYTES = 10;

/** Which marker lies at `position`, which counts bytes and eighths of one. */
export function markerAt(bytes: Uint8Array, position: number): "block" | "end" | undefined {
  const [start, shift] = [Math.floor(position), position % 1 * 8];
  const marker = new Uint8Array(6).map((_, i) => bytes[start + i] << shift | bytes[start + i + 1] >> 8 - shift);
  if (hasSignature(marker, "1AY&SY")) return "block";
  if (hasSignature(marker, "\x17rE8P\x90")) return "end";
}

export function startsStream(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "BZh") && markerAt(bytes, HEADER_BYTES) !== undefined;
}
