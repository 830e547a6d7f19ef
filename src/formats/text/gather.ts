// Decodes and folds the lines of a page that is not plain UTF-8. However much is folded away, only a chunk is held.
import { MIB } from "../../base/limits.ts";
import { ANCHOR_BYTES, readRange } from "../../files/source.ts";
import { decodingContext, type Reading } from "../../format/reading.ts";
import { type Charset, decoderFor, newlineOf } from "../../paging/charset.ts";
import { type Encoding, encodingOf } from "../../paging/decoding.ts";
import { Folder, type FoldKind } from "../../paging/fold.ts";
import { skipNuls } from "../../paging/sniff.ts";

export interface Gathering {
  start: number;
  /** It stops after this many lines. */
  lines: number;
  /** It stops once it has more characters than this or, with `toTheEnd`, keeps only about that many. */
  length: number;
  toTheEnd?: boolean;
  /** Bytes that were already read, from `position` on. */
  fetched?: { bytes: Uint8Array; position: number };
}

export interface Gathered {
  /** Its lines end in LF or CRLF. */
  text: string;
  /** The byte just past the first `count` lines, which must have ended. Not with `toTheEnd`. */
  endOfLines(count: number): number;
  /** Places in the first line from which gathering can start again, with the length of `text` before each. */
  restarts: { byte: number; length: number }[];
  /** The byte that it stopped at. */
  end: number;
  encoding: Encoding;
  lossy: boolean;
  mayHaveInvisible: boolean;
  kindsBetween(start: number, end: number): FoldKind[];
}

const MIN_CHUNK_BYTES = 16 * 1024;
const MAX_CHUNK_BYTES = MIB / 2;
/** A word or two in a legacy encoding can be valid UTF-8 by chance, and is too little for the detector. */
export const SHORT_PAGE_BYTES = 512;

/** The bytes that decide the encoding of those from `start` to `end`: themselves and, if they are few, their neighbours. */
export function evidenceFor(bytes: Uint8Array, start: number, end: number): Uint8Array {
  if (end - start >= SHORT_PAGE_BYTES) return bytes.subarray(start, end);
  const from = start < ANCHOR_BYTES ? 0 : Math.min(start, bytes.indexOf(10, start - ANCHOR_BYTES) + 1 || start);
  const to = bytes.length < end + ANCHOR_BYTES
    ? bytes.length
    : Math.max(end, bytes.lastIndexOf(10, end + ANCHOR_BYTES) + 1);
  return bytes.subarray(from, to);
}

function folderFor({ input, settings }: Reading): Folder {
  return new Folder(input.view === "raw" ? "nothing" : settings.extended ? "all" : "tags");
}

export async function gather(reading: Reading, charset: Charset, wanted: Gathering): Promise<Gathered> {
  const { source, lines } = reading;
  const newline = newlineOf(charset);
  const folder = folderFor(reading);
  const restarts: Gathered["restarts"] = [];
  /** Each chunk's place, the number of lines that ended before it, and the offsets in it just past its own. */
  const chunks: { at: number; before: number; ends: Uint32Array }[] = [];
  let ended = 0;
  let encoding: Encoding | undefined;
  let [at, lossy, mayHaveInvisible, isLast] = [wanted.start, false, false, false];
  let fetched = wanted.fetched;

  for (let size = Math.max(MIN_CHUNK_BYTES, wanted.length * newline.width); !isLast; size *= 2) {
    size = Math.min(size, MAX_CHUNK_BYTES);
    if (!ended && folder.isBetweenFolds && !wanted.toTheEnd) {
      restarts.push({ byte: at, length: folder.length });
    }
    const position = Math.max(0, at - ANCHOR_BYTES);
    fetched ??= { position, bytes: await readRange(source, position, at + size) };
    const lead = at - fetched.position;
    const available = fetched.bytes.subarray(lead, lead + MAX_CHUNK_BYTES);

    // A chunk is whole lines, unless one line fills it.
    const ends = lines.ends(available, newline, wanted.lines - ended);
    const hasAllLines = ended + ends.length === wanted.lines;
    const reachesTheEnd = !hasAllLines && at + available.length >= source.file.size;
    let length = reachesTheEnd ? available.length : ends.at(-1) ?? available.length - newline.width;
    const found = await encodingOf(evidenceFor(fetched.bytes, lead, lead + length), charset, decodingContext(reading));
    const decoder = await decoderFor(found.name);
    if (!reachesTheEnd && !ends.length) length = decoder.boundary(available, length);
    if (!encoding || encoding.name === "utf-8") encoding = found;

    const decoded = decoder.decode(available.subarray(0, length));
    lossy ||= decoded.lossy;
    isLast = hasAllLines || reachesTheEnd;
    const piece = charset.cr ? decoded.text.replaceAll("\r", "\n") : decoded.text;
    const { foldable, invisible } = lines.surveyText(piece);
    mayHaveInvisible ||= invisible;
    const undecided = folder.push(piece, isLast, foldable);
    if (!wanted.toTheEnd && ends.length) {
      chunks.push({ at, before: ended, ends });
      ended += ends.length;
    }
    at += length - undecided * newline.width;
    fetched = undefined;

    if (folder.isInNuls) {
      const count = Math.floor((await skipNuls(reading, at) - at) / newline.width);
      folder.addNuls(count);
      at += count * newline.width;
    }
    if (wanted.toTheEnd) folder.keepLast(wanted.length);
    else if (folder.length > wanted.length && folder.isBetweenFolds) break;
    await source.pace();
  }
  const kindsBetween: Gathered["kindsBetween"] = (start, end) => folder.kindsBetween(start, end);
  function endOfLines(count: number): number {
    const { at, before, ends } = chunks.findLast(({ before }) => before < count)!;
    return at + ends[count - before - 1];
  }
  return {
    text: folder.text,
    endOfLines,
    restarts,
    end: at,
    encoding: encoding!,
    lossy,
    mayHaveInvisible,
    kindsBetween,
  };
}
