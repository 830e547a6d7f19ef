// A cursor's place in a text, and the proof that the text before it is still the same.
import { MIB } from "../../base/limits.ts";
import * as v from "../../base/schema.ts";
import { ANCHOR_BYTES } from "../../files/source.ts";
import { placeOf, type Reading, type Resume } from "../../format/reading.ts";
import { type Charset, charsetRecord } from "../../paging/charset.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import type { Place } from "../../state/records.ts";
import type { LineFinder } from "./seek.ts";

export interface TextPlace extends Place {
  byte: number;
  /** A hash of the file's start, and of the bytes just before `byte`. */
  anchor: string;
  charset: Charset;
  totalLines?: number;
  /** So much of the folded text from `byte` on was shown already, if it still has this hash. */
  shown?: { length: number; hash: string };
}

const FIELDS = v.object({
  byte: v.natural,
  anchor: v.string(),
  charset: charsetRecord,
  totalLines: v.optional(v.natural),
  shown: v.optional(v.object({ length: v.natural, hash: v.string() })),
});

/** Further in than this, a file that has grown is taken to have been added to, or a live log's walk would be quadratic. */
const RECOUNTED_BYTES = 64 * MIB;

export const textPlaceOf = (resume: Resume): TextPlace => placeOf(resume, FIELDS);

/** `bytes` ends at `byte`. */
export function anchorOf({ source, lines }: Reading, byte: number, bytes: Uint8Array): string {
  const length = Math.min(byte, ANCHOR_BYTES);
  return `${lines.hash(source.head.subarray(0, length))}-${lines.hash(bytes.subarray(bytes.length - length))}`;
}

/** Throws unless the place, whose preceding bytes are `before`, is still on the line that its cursor says. */
export async function verify(
  reading: Reading,
  place: TextPlace,
  before: Uint8Array,
  finder: LineFinder,
): Promise<void> {
  const { source: { file }, resume } = reading;
  const { byte, offset, inside } = place;
  if (byte >= file.size || anchorOf(reading, byte, before) !== place.anchor) throw changedSinceCursor(resume!);
  if (resume!.unchanged || (file.size > resume!.size && byte > RECOUNTED_BYTES)) return;
  const start = await finder.find(offset) ?? Infinity;
  const isOnLine = inside ? start <= byte && byte < (await finder.find(offset + 1) ?? Infinity) : start === byte;
  if (!isOnLine) throw changedSinceCursor(resume!);
}
