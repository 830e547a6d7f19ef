// Image files with nothing but their pixels. Each keeps a list of what decoding needs, so unknown metadata goes too.
import { be32, concat } from "../../base/bytes.ts";
import { utf8 } from "../../base/utf8.ts";
import {
  hasLabel,
  jpegCoding,
  jpegSegments,
  pngChunks,
  riffChunks,
  type Segment,
  START_OF_SCAN,
} from "./containers.ts";

const BASELINE = 0xc0;
const END = [0xff, 0xd9];

/** These two say how colour is coded. At any other length they hold more, such as a thumbnail. */
const isColourCoding = ({ marker, data }: Segment): boolean =>
  (marker === 0xe0 && data.length === 14 && hasLabel(data, "JFIF\0")) ||
  (marker === 0xee && data.length === 12 && hasLabel(data, "Adobe"));

export function bareJpeg(bytes: Uint8Array): Uint8Array {
  const kept = [...jpegSegments(bytes)].filter((segment) => segment.marker < 0xe0 || isColourCoding(segment));
  return concat([[0xff, 0xd8], ...kept.map(({ whole }) => whole), END]);
}

/**
 * The same for a decoder, which stops at the end marker, so that a file of one scan need not be searched for its end.
 * A progressive file may have padding between its scans.
 */
export function decodableJpeg(bytes: Uint8Array): Uint8Array {
  if (jpegCoding(bytes) !== BASELINE) return bareJpeg(bytes);
  for (const { marker, whole } of jpegSegments(bytes)) {
    if (marker !== START_OF_SCAN) continue;
    const start = whole.byteOffset - bytes.byteOffset;
    return concat([bareJpeg(bytes.subarray(0, start)).subarray(0, -END.length), bytes.subarray(start), END]);
  }
  return bareJpeg(bytes);
}

export function barePng(bytes: Uint8Array): Uint8Array {
  const kept = [...pngChunks(bytes)].filter(({ type }) => ["IHDR", "PLTE", "IDAT", "IEND"].includes(type));
  return concat([bytes.subarray(0, 8), ...kept.map(({ whole }) => whole)]);
}

/** A WebP file of these chunks. */
export function webpOf(chunks: ArrayLike<number>[]): Uint8Array {
  const size = chunks.reduce((sum, { length }) => sum + length, "WEBP".length);
  return concat([utf8("RIFF"), be32(size).reverse(), utf8("WEBP"), ...chunks]);
}

/** The file must be an opaque still, which is all that the simple layout can hold. */
export function bareWebp(bytes: Uint8Array): Uint8Array {
  return webpOf([[...riffChunks(bytes, 12)].find(({ type }) => type === "VP8 " || type === "VP8L")!.whole]);
}
