// The last lines of a text. The page always ends at the end of the file.
import type { Allocate } from "../../base/scratch.ts";
import { utf8, utf8Boundary } from "../../base/utf8.ts";
import { readRange } from "../../files/source.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import { LINE_FEED } from "../../kernels/lines.ts";
import { type Charset, newlineOf } from "../../paging/charset.ts";
import { MAX_UNDECIDED } from "../../paging/fold.ts";
import * as notices from "../../paging/notices.ts";
import { type Excerpt, fitNumbered, placesOf } from "../../paging/numbered.ts";
import { gather } from "./gather.ts";
import { type PageText, remarksOn, textOutcome } from "./result.ts";

const MAX_FIRST_REACH = 80 * 1024;

export interface Ending {
  charset: Charset;
  /** How many lines are wanted. */
  count: number;
  extent: { lines: number; bytes: number };
}

/** Where to gather from, `reach` bytes before the end: the first wanted line if that is later, and else any character. */
async function startWithin(
  { source, lines }: Reading,
  { charset, count, extent }: Ending,
  reach: number,
): Promise<{ byte: number; isWanted: boolean }> {
  const newline = newlineOf(charset);
  const byte = Math.max(charset.bom, Math.floor((extent.bytes - reach) / 4) * 4);
  const bytes = await readRange(source, byte, byte + Math.min(reach, MAX_FIRST_REACH * newline.width) + 4);
  const isAllRead = byte + bytes.length >= extent.bytes;
  const spare = lines.count(bytes, newline) + (lines.endsLine(bytes, newline) ? 0 : 1) - count;
  if (isAllRead && spare > 0) return { byte: byte + lines.skip(bytes, newline, spare), isWanted: true };
  if (byte === charset.bom) return { byte, isWanted: true };
  // In a legacy encoding, only a line's start is sure to be a character's.
  const line = lines.skip(bytes, newline, 1);
  const character = newline.width === 1 ? utf8Boundary(bytes, 3) : 0;
  return { byte: byte + (line < bytes.length ? line : character), isWanted: false };
}

/** The end of the file, far enough back to hold the wanted lines or to overflow the page. */
async function endOf(reading: Reading, ending: Ending): Promise<PageText & { rows: number }> {
  const { budget, lines } = reading;
  const { charset, count } = ending;
  // Gathering may start inside something that is folded, so the first characters are never shown.
  const length = budget.maxBytes + MAX_UNDECIDED;
  for (let reach = Math.min(length + 8, MAX_FIRST_REACH) * newlineOf(charset).width;; reach *= 4) {
    const { byte, isWanted } = await startWithin(reading, ending, reach);
    const gathered = await gather(reading, charset, { start: byte, lines: Infinity, length, toTheEnd: true });
    const all = utf8(gathered.text);
    const rows = lines.count(all, LINE_FEED) + (all.at(-1) === 10 ? 0 : 1);
    if (!isWanted && rows <= count && all.length < length) continue;
    const bytes = rows > count ? all.subarray(lines.skip(all, LINE_FEED, rows - count)) : all;
    const skipped = gathered.text.length - new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).length;
    return {
      charset,
      bytes,
      gathered,
      skipped,
      mayHaveInvisible: lines.survey(bytes).invisible,
      rows: Math.min(rows, count),
    };
  }
}

export async function readTail(reading: Reading, ending: Ending, allocate: Allocate): Promise<Outcome> {
  const { lines, budget, settings } = reading;
  const total = ending.extent.lines;
  const wanted = Math.max(1, total - ending.count + 1);
  const text = await endOf(reading, ending);

  function noticeFor(excerpt: Excerpt): Promise<string | undefined> {
    const { firstLine: first, start } = excerpt;
    const cut = start > 0 && text.bytes[start - 1] !== 10;
    const short = (first > wanted || cut) &&
      notices.earlierDoNotFit({ unit: "line", first, last: total, total, cut }, wanted);
    return Promise.resolve(noticeOf(reading, ...remarksOn(reading, text, excerpt), short));
  }
  const numbering = {
    text: text.bytes,
    firstLine: total - text.rows + 1,
    places: placesOf(settings),
    lines,
    budget,
    allocate,
    noticeFor,
  };
  return textOutcome(reading, text, await fitNumbered(numbering, "end"), { totalLines: total, reachesTheEnd: true })!;
}
