// The lines of a text, for `find`. Blocks that cannot match are counted, and never decoded.
import { MIB } from "../../base/limits.ts";
import { ANCHOR_BYTES, BlockReader, readRange } from "../../files/source.ts";
import { decodingContext, type Reading } from "../../format/reading.ts";
import type { Newline } from "../../kernels/lines.ts";
import { type Charset, decoderFor, newlineOf } from "../../paging/charset.ts";
import { countsAsUtf8, encodingOf } from "../../paging/decoding.ts";
import { CONTEXT_LINES, type Needle, type Passage } from "../../paging/find/passage.ts";
import { evidenceFor, SHORT_PAGE_BYTES } from "./gather.ts";
import { anchorOf, type TextPlace, textPlaceOf, verify } from "./place.ts";
import { lineFinder } from "./seek.ts";
import { MIN_SKIPPED_BYTES, skipAhead } from "./skip_ahead.ts";

/** A longer line is searched in pieces, which overlap by more than any literal's length. */
const MAX_LINE_BYTES = MIB;
const OVERLAP_BYTES = 16 * 1024;
/** After this much with no match, there is likely more. It is over two of the chunks that a skip stops short by. */
const QUIET_BYTES = 5 * MIB;

interface Spot {
  line: number;
  byte: number;
  /** It is not the line's start. */
  inside: boolean;
}

/** The offset just past the last line end that lies before `end`, or 0. */
function lineStartBefore(bytes: Uint8Array, end: number, { unit, width }: Newline): number {
  if (width === 1) return end > 0 ? bytes.lastIndexOf(unit, end - 1) + 1 : 0;
  const units = new (width === 2 ? Uint16Array : Uint32Array)(
    bytes.buffer as ArrayBuffer,
    bytes.byteOffset,
    Math.floor(end / width),
  );
  return (units.lastIndexOf(unit) + 1) * width;
}

async function startOf(reading: Reading): Promise<{ charset: Charset; spot?: Spot }> {
  const { resume, probe, input, source } = reading;
  if (resume) {
    const place = textPlaceOf(resume);
    const { byte, offset, inside, charset } = place;
    await verify(
      reading,
      place,
      await readRange(source, Math.max(0, byte - ANCHOR_BYTES), byte),
      lineFinder(reading, charset),
    );
    return { charset, spot: { line: offset, byte, inside } };
  }
  const charset = (await probe.charset())!;
  const line = Math.max(1, input.offset ?? 1);
  const byte = await lineFinder(reading, charset).find(line);
  return { charset, spot: byte === undefined ? undefined : { line, byte, inside: false } };
}

/** What decides the encoding of `bytes`, which start at `byte`. If they are too few for the detector, it is as for a page. */
async function evidenceAt({ source }: Reading, bytes: Uint8Array, byte: number): Promise<Uint8Array> {
  if (bytes.length >= SHORT_PAGE_BYTES || countsAsUtf8(bytes)) return bytes;
  const lead = Math.min(byte, ANCHOR_BYTES);
  const around = await readRange(source, byte - lead, byte + bytes.length + ANCHOR_BYTES);
  return evidenceFor(around, lead, lead + bytes.length);
}

async function passageOf(
  reading: Reading,
  charset: Charset,
  bytes: Uint8Array,
  spot: Spot,
  isCut: boolean,
): Promise<Passage> {
  const { line, byte, inside } = spot;
  const evidence = charset.always ? bytes : await evidenceAt(reading, bytes, byte);
  const { name } = await encodingOf(evidence, charset, decodingContext(reading));
  const { text } = (await decoderFor(name)).decode(bytes);
  async function place(): Promise<TextPlace> {
    const before = await readRange(reading.source, Math.max(0, byte - ANCHOR_BYTES), byte);
    return { format: "text", offset: line, inside, byte, anchor: anchorOf(reading, byte, before), charset };
  }
  const lines = text.replaceAll(charset.cr ? "\r" : "\r\n", "\n");
  return {
    text: lines.endsWith("\n") ? lines.slice(0, -1) : lines,
    numbers: line,
    cut: { start: inside, end: isCut },
    place,
  };
}

export async function* passagesOf(reading: Reading, needle: Needle): AsyncGenerator<Passage> {
  const { source, lines } = reading;
  const { charset, spot: start } = await startOf(reading);
  if (!start) return;
  const newline = newlineOf(charset);
  let blocks = new BlockReader(source, start.byte);
  /** What has been read and not yet given: up to two lines of context, and then the start of a line. */
  let held: Uint8Array = new Uint8Array();
  /** Where `held` starts. */
  let spot = start;
  /** The next block has the context of a match. */
  let owed = false;
  /** Where the last passage ended, or the last skip did. */
  let quietSince = start.byte;
  try {
    for (let length = 1; length;) {
      length = await blocks.ready();
      // This is the kernel's memory, so it is good only until the next wait.
      const bytes = lines.buffer(held.length + length);
      bytes.set(held);
      blocks.take(bytes.subarray(held.length));

      const ended = length ? lineStartBefore(bytes, bytes.length, newline) : bytes.length;
      const isCut = !ended && bytes.length > MAX_LINE_BYTES;
      // The last piece of a cut line goes by itself.
      const end = isCut ? bytes.length : spot.inside ? lines.skip(bytes.subarray(0, ended), newline, 1) : ended;
      const whole = bytes.subarray(0, end);
      const mayMatch = end > 0 && (newline.width > 1 || needle.mayBeIn(whole, lines));
      const isBeforeLongLine = bytes.length - end > MAX_LINE_BYTES / 2;
      const given = end > 0 && (mayMatch || owed || spot.inside || isBeforeLongLine) ? whole.slice() : undefined;

      let next = isCut ? end - OVERLAP_BYTES : end;
      for (let kept = 0; !given && !isCut && kept < CONTEXT_LINES && next > 0; kept++) {
        const earlier = lineStartBefore(bytes, next - newline.width, newline);
        if (end - earlier < MAX_LINE_BYTES / 2) next = earlier;
      }
      const passed = lines.count(bytes.subarray(0, next), newline);
      const from = spot;
      held = bytes.slice(next);
      spot = { line: spot.line + passed, byte: spot.byte + next, inside: isCut || (spot.inside && !passed) };
      if (given) {
        quietSince = spot.byte;
        owed = mayMatch || (owed && passed < CONTEXT_LINES);
        yield await passageOf(reading, charset, given, from, isCut);
      }
      if (!length && held.length && from.inside) length = 1;

      const isQuiet = newline.width === 1 && spot.byte - quietSince > QUIET_BYTES &&
        source.file.size - spot.byte > MIN_SKIPPED_BYTES;
      if (!isQuiet || spot.inside || !source.file.readInto) continue;
      const { byte, feeds } = await skipAhead(reading, needle, newline, spot.byte);
      spot = { line: spot.line + feeds, byte, inside: false };
      [held, quietSince] = [new Uint8Array(), byte];
      blocks.close();
      blocks = new BlockReader(source, byte);
    }
  } finally {
    blocks.close();
  }
}
