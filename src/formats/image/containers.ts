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

export interface Segment {
  /** The byte after 0xff, or `SCAN_DATA`. */
  marker: number;
  data: Uint8Array;
  whole: Uint8Array;
}

export const START_OF_SCAN = 0xda;
/** Stands for the coded pixels after a scan's header, which have no marker of their own. */
export const SCAN_DATA = 0;
const END_OF_IMAGE = 0xd9;

/** Where the next marker starts, past any padding, stuffed bytes and restart markers; or the file's length. */
function nextMarker(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(0xff, from); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker > 1 && marker < 0xff && (marker < 0xd0 || marker > 0xd8)) return at;
  }
  return bytes.length;
}

/** The complete segments between a JPEG's start and end markers. */
export function* jpegSegments(bytes: Uint8Array): Generator<Segment> {
  for (let at = nextMarker(bytes, 2); at + 4 <= bytes.length && bytes[at + 1] !== END_OF_IMAGE;) {
    const marker = bytes[at + 1];
    const end = at + 2 + Math.max(2, bytes[at + 2] << 8 | bytes[at + 3]);
    if (end > bytes.length) return;
    yield { marker, data: bytes.subarray(at + 4, end), whole: bytes.subarray(at, end) };
    at = nextMarker(bytes, end);
    if (marker !== START_OF_SCAN) continue;
    const data = bytes.subarray(end, at);
    yield { marker: SCAN_DATA, data, whole: data };
  }
}

/** The marker of a JPEG's frame header, which says how it is coded: 0xc0 baseline, 0xc2 progressive and so on. */
export function jpegCoding(bytes: Uint8Array): number | undefined {
  for (const { marker } of jpegSegments(bytes)) {
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) return marker;
  }
}

export function hasLabel(data: Uint8Array, label: string): boolean {
  return String.fromCharCode(...data.subarray(0, label.length)) === label;
}
