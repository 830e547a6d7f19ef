// Where the pixels of a HEIF, a TIFF or a Photoshop file end early, the library fills in for them and says nothing.
// So each file is held to the lengths that it gives.
import { viewOf } from "../../base/bytes.ts";
import type { Kind } from "./signature.ts";

/** Reads an unsigned number of `size` bytes. Whatever lies past the end of the file is `Infinity`. */
function numbersIn(bytes: Uint8Array, littleEndian = false): (at: number, size: number) => number {
  const view = viewOf(bytes);
  return (at, size) => {
    if (!(at + size <= bytes.length)) return Infinity;
    if (size === 8) return Number(view.getBigUint64(at, littleEndian));
    return size === 4 ? view.getUint32(at, littleEndian) : view.getUint16(at, littleEndian);
  };
}

const MEDIA_DATA = 0x6d646174;

function heifEnd(bytes: Uint8Array): number {
  const number = numbersIn(bytes);
  let end = 0;
  for (let at = 0, size = 8; at < bytes.length && size >= 8; at += size) {
    size = number(at, 4) === 1 ? number(at + 8, 8) : number(at, 4);
    if (number(at + 4, 4) === MEDIA_DATA) end = at + size;
  }
  return end;
}

/** The tags for where strips start and how long they are, and the same for tiles. */
const EXTENT_TAGS = [[273, 279], [324, 325]];
const TYPE_BYTES: Record<number, number> = { 3: 2, 4: 4, 16: 8 };

function tiffEnd(bytes: Uint8Array, index: number): number {
  const number = numbersIn(bytes, bytes[0] === 0x49);
  // BigTIFF has wider offsets and counts.
  const [wide, countBytes] = number(2, 2) === 43 ? [8, 8] : [4, 2];
  const entryBytes = 4 + 2 * wide;
  const endOf = (directory: number): number => directory + countBytes + number(directory, countBytes) * entryBytes;
  let directory = number(wide, wide);
  for (let skipped = 0; skipped < index; skipped++) directory = number(endOf(directory), wide);

  function valuesOf(tag: number): number[] {
    for (let at = directory + countBytes; at < Math.min(endOf(directory), bytes.length); at += entryBytes) {
      const [size, count] = [TYPE_BYTES[number(at + 2, 2)], number(at + 4, wide)];
      if (number(at, 2) !== tag || !size) continue;
      const start = size * count <= wide ? at + 4 + wide : number(at + 4 + wide, wide);
      if (start + size * count > bytes.length) return [Infinity];
      return Array.from({ length: count }, (_, nth) => number(start + nth * size, size));
    }
    return [];
  }
  return Math.max(...EXTENT_TAGS.map((tags) => {
    const [starts, lengths] = tags.map(valuesOf);
    return starts.reduce((end, start, nth) => Math.max(end, start + (lengths[nth] ?? 0)), 0);
  }));
}

const [UNCOMPRESSED, RUN_LENGTHS] = [0, 1];

/** The whole picture comes last, after three sections that give their lengths. */
function psdEnd(bytes: Uint8Array): number {
  const number = numbersIn(bytes);
  const widening = number(4, 2);
  const [rows, rowBits] = [number(12, 2) * number(14, 4), number(18, 4) * number(22, 2)];
  const start = [4, 4, 4 * widening].reduce((at, size) => at + size + number(at, size), 26);
  const compression = number(start, 2);
  let end = start + 2;
  if (compression === UNCOMPRESSED) return end + rows * Math.ceil(rowBits / 8);
  for (let row = 0; compression === RUN_LENGTHS && row < rows && end <= bytes.length; row++) {
    end += 2 * widening + number(start + 2 + row * 2 * widening, 2 * widening);
  }
  return end;
}

const ENDS: Partial<Record<Kind, (bytes: Uint8Array, index: number) => number>> = {
  HEIC: heifEnd,
  AVIF: heifEnd,
  TIFF: tiffEnd,
  PSD: psdEnd,
};

/** Whether the file ends before the pixels of its picture at `index` do. */
export function isCutShort(bytes: Uint8Array, kind: Kind, index: number): boolean {
  return (ENDS[kind]?.(bytes, index) ?? 0) > bytes.length;
}
