// The chunk structure of image files, for the few facts that their decoders do not report.

import { viewOf } from "../../base/bytes.ts";

export interface Chunk {
  type: string;
  data: Uint8Array;
  /** With its header, and for PNG its checksum. */
  whole: Uint8Array;
}

const typeAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));

/** The complete chunks, up to IEND. */
export function* pngChunks(bytes: Uint8Array): Generator<Chunk> {
  const view = viewOf(bytes);
  for (let at = 8, type = ""; at + 12 <= bytes.length && type !== "IEND";) {
    const end = at + 12 + view.getUint32(at);
    if (end > bytes.length) return;
    type = typeAt(bytes, at + 4);
    yield { type, data: bytes.subarray(at + 8, end - 4), whole: bytes.subarray(at, end) };
    at = end;
  }
}

/** The complete chunks of a RIFF list that starts at `start`. */
export function* riffChunks(bytes: Uint8Array, start: number): Generator<Chunk> {
  const view = viewOf(bytes);
  for (let at = start; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    if (at + 8 + size > bytes.length) return;
    const end = at + 8 + size + size % 2;
    yield { type: typeAt(bytes, at), data: bytes.subarray(at + 8, at + 8 + size), whole: bytes.subarray(at, end) };
    at = end;
  }
}

export function findChunk(chunks: Iterable<Chunk>, type: string): Chunk | undefined {
  for (const chunk of chunks) if (chunk.type === type) return chunk;
}

/** The marker of a JPEG's frame header, which says how it is coded: 0xc0 baseline, 0xc2 progressive and so on. */
export function jpegCoding(bytes: Uint8Array): number | undefined {
  for (let at = 2; at + 4 <= bytes.length;) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) at++;
    else if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) return marker;
    else at += 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
  }
}
