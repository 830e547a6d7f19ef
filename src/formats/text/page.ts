// One page of text, going forwards from a known line.
import * as failures from "../../base/failures.ts";
import { isRanged } from "../../base/input.ts";
import type { Allocate } from "../../base/scratch.ts";
import { utf8 } from "../../base/utf8.ts";
import { ANCHOR_BYTES, readRange } from "../../files/source.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import { isUtf8Before, newlineOf } from "../../paging/charset.ts";
import { countsAsUtf8 } from "../../paging/decoding.ts";
import * as notices from "../../paging/notices.ts";
import { type Excerpt, fitNumbered, placesOf } from "../../paging/numbered.ts";
import { evidenceFor, gather, SHORT_PAGE_BYTES } from "./gather.ts";
import { anchorOf, type TextPlace } from "./place.ts";
import { gatheredOffset, type PageText, remarksOn, textOutcome } from "./result.ts";

/** One page's starting point. */
export interface Start extends Pick<TextPlace, "byte" | "charset" | "shown"> {
  line: number;
  /** The file's line count, if it is known or cheap. */
  total(): Promise<number | null>;
  /** Throws if the bytes before `byte` show that the file has changed. */
  verify?(before: Uint8Array): Promise<void>;
}

/** One try at a page. It is too small if all of its text fits and the page could hold more. */
interface Attempt {
  reading: Reading;
  start: Start;
  limit: number;
  /** About how many characters to try with. */
  length: number;
  /** The bytes from a little before the start. */
  fetched: { bytes: Uint8Array; position: number };
  allocate: Allocate;
}

const FIRST_LENGTH = 80 * 1024;
const MIN_ROW_BYTES = "1\t\n".length;
const SAMPLED_BYTES = 4096;

/** The file's own bytes, where they look like UTF-8 with nothing to fold. Most pages take this way. */
function verbatim(
  { reading: { lines, input, probe }, start: { byte, charset, shown }, limit, fetched }: Attempt,
): PageText | undefined {
  if (charset.name !== "utf-8" || charset.cr || shown) return undefined;
  const lead = byte - fetched.position;
  const available = fetched.bytes.subarray(lead);
  const bytes = available.subarray(0, lines.skip(available, newlineOf(charset), limit));
  const isShort = bytes.length < SHORT_PAGE_BYTES && !charset.always;
  if (isShort && !countsAsUtf8(evidenceFor(fetched.bytes, lead, lead + bytes.length))) return undefined;
  if (!isShort && !(byte === 0 && probe.isText) && !isUtf8Before(bytes, SAMPLED_BYTES)) return undefined;
  const { foldable, invisible } = lines.survey(bytes);
  // Even a raw view decodes ISO-2022-JP, which is told by its escapes.
  if (foldable && (input.view !== "raw" || bytes.includes(0x1b))) return undefined;
  return { charset, bytes, skipped: 0, mayHaveInvisible: invisible };
}

async function decoded(
  { reading, start: { byte, charset, shown }, limit, length, fetched }: Attempt,
): Promise<PageText> {
  const { lines } = reading;
  const gathered = await gather(reading, charset, {
    start: byte,
    lines: limit,
    length: length + (shown?.length ?? 0),
    fetched,
  });
  const skipped = shown && lines.hashText(gathered.text.slice(0, shown.length)) === shown.hash ? shown.length : 0;
  const bytes = utf8(gathered.text.slice(skipped));
  return { charset, bytes, gathered, skipped, mayHaveInvisible: gathered.mayHaveInvisible };
}

/** Where the next page starts. */
function spotAfter({ reading, start }: Attempt, text: PageText, excerpt: Excerpt): Pick<TextPlace, "byte" | "shown"> {
  const { gathered } = text;
  if (!gathered) return { byte: start.byte + excerpt.end };
  if (excerpt.end === text.bytes.length) return { byte: gathered.end };
  if (excerpt.feeds > 0) return { byte: gathered.endOfLines(excerpt.feeds) };
  const cut = gatheredOffset(text, excerpt.end);
  // What comes before a redraw is gone from the text, so only the line's start is sure to give the same again.
  const restarts = gathered.kindsBetween(0, cut).includes("redraws")
    ? gathered.restarts.slice(0, 1)
    : gathered.restarts;
  const { byte, length } = restarts.findLast(({ length }) => length <= cut)!;
  return { byte, shown: { length: cut - length, hash: reading.lines.hashText(gathered.text.slice(length, cut)) } };
}

async function placeAt(
  { reading, start, fetched }: Attempt,
  byte: number,
): Promise<Pick<TextPlace, "anchor" | "charset">> {
  const end = byte - fetched.position;
  const before = end <= fetched.bytes.length
    ? fetched.bytes.subarray(0, end)
    : await readRange(reading.source, byte - ANCHOR_BYTES, byte);
  return { anchor: anchorOf(reading, byte, before), charset: start.charset };
}

async function cutPage(attempt: Attempt, text: PageText): Promise<Outcome | "too small" | "not UTF-8"> {
  const { reading, start, limit, allocate } = attempt;
  const { source: { file }, lines, budget, settings, cursor, input, resume } = reading;
  const textEnd = text.gathered?.end ?? start.byte + text.bytes.length;
  const remains = ({ end }: Excerpt): boolean => end < text.bytes.length || textEnd < file.size;
  const isFirstLook = settings.extended && !resume && !isRanged(input);

  async function noticeFor(excerpt: Excerpt): Promise<string | undefined> {
    const { rows, feeds } = excerpt;
    const shown = { unit: "line" as const, first: start.line, last: start.line + rows - 1, cut: feeds < rows };
    const more = remains(excerpt) && notices.moreRemains(Object.assign(shown, { total: await start.total() }), cursor);
    return noticeOf(reading, ...remarksOn(reading, text, excerpt), more && isFirstLook && notices.shortcuts(), more);
  }
  const places = placesOf(settings);
  const excerpt = await fitNumbered({
    text: text.bytes,
    firstLine: start.line,
    places,
    lines,
    budget,
    allocate,
    noticeFor,
  }, "start");
  const [more, inside] = [remains(excerpt), excerpt.feeds < excerpt.rows];
  if (more && excerpt.end === text.bytes.length && excerpt.feeds < limit) return "too small";

  const totalLines = more ? await start.total() : start.line + excerpt.rows - 1;
  const outcome = textOutcome(reading, text, excerpt, { totalLines, reachesTheEnd: !more });
  if (!outcome) return "not UTF-8";
  if (settings.overflow === "error" && excerpt.end < text.bytes.length && !inside) {
    throw failures.tooManyTokens(budget.maxTokens, excerpt.rows);
  }
  if (!more) return outcome;
  const spot = spotAfter(attempt, text, excerpt);
  const place = { format: "text", offset: start.line + excerpt.feeds, inside, totalLines: totalLines ?? undefined };
  outcome.next = Object.assign(place, spot, await placeAt(attempt, spot.byte));
  return outcome;
}

export async function readPage(reading: Reading, start: Start, allocate: Allocate): Promise<Outcome> {
  const { source, input, settings, budget } = reading;
  const { width } = newlineOf(start.charset);
  const limit = Math.floor(Math.min(input.limit ?? settings.limits.maxLines, budget.maxBytes / MIN_ROW_BYTES + 2));
  const position = Math.max(0, start.byte - ANCHOR_BYTES);

  for (let length = Math.min(budget.maxBytes, FIRST_LENGTH);; length *= 4) {
    const bytes = await readRange(source, position, start.byte + Math.max(length, SAMPLED_BYTES) * width, allocate);
    await start.verify?.(bytes.subarray(0, start.byte - position));
    const attempt = { reading, start, limit, length, fetched: { bytes, position }, allocate };
    const plain = verbatim(attempt);
    let outcome = plain ? await cutPage(attempt, plain) : "not UTF-8";
    if (outcome === "not UTF-8") outcome = await cutPage(attempt, await decoded(attempt));
    if (typeof outcome === "object") return outcome;
  }
}
