// Numbers lines, and decides how many of them fit.
import * as failures from "../base/failures.ts";
import type { Allocate } from "../base/scratch.ts";
import type { Settings } from "../base/settings.ts";
import { utf8Boundary } from "../base/utf8.ts";
import { LINE_FEED, type Lines } from "../kernels/lines.ts";
import { type Budget, fit } from "./budget.ts";

const TAB = 9;

/** The least width of a line's number. */
export const placesOf = ({ lineNumbers }: Settings): number => lineNumbers === "compact" ? 1 : 6;

export const numberedLine = (number: number, text: string, places: number): string =>
  `${String(number).padStart(places)}\t${text}`;

/** A possible page: the bytes of the text from `start` to `end`. */
export interface Excerpt {
  start: number;
  end: number;
  firstLine: number;
  /** UTF-8, with line numbers. */
  body: Uint8Array;
  /** Lines, whole or in part. */
  rows: number;
  feeds: number;
  crlfs: number;
}

export interface Numbering {
  /** UTF-8, with lines that end in LF or CRLF. */
  text: Uint8Array;
  firstLine: number;
  places: number;
  lines: Lines;
  budget: Budget;
  allocate: Allocate;
  noticeFor(excerpt: Excerpt): Promise<string | undefined>;
}

function excerptOf(
  { text, lines, places, allocate }: Numbering,
  start: number,
  end: number,
  firstLine: number,
): Excerpt {
  const { body, feeds, crlfs } = lines.number(text.subarray(start, end), firstLine, places, allocate);
  return { start, end, firstLine, body, feeds, crlfs, rows: feeds + (text[end - 1] === 10 ? 0 : 1) };
}

/** Cuts between lines if it can, and else between characters. */
function withShorterEnd(numbering: Numbering, excerpt: Excerpt, fits: number): Excerpt {
  const { text, lines } = numbering;
  const { body, feeds, crlfs, firstLine } = excerpt;
  if (excerpt.rows === 1) {
    const end = utf8Boundary(text, Math.max(0, fits - body.indexOf(TAB) - 1));
    if (!end) throw failures.limitsTooSmall();
    return excerptOf(numbering, 0, end, firstLine);
  }
  const rows = Math.max(1, lines.count(body.subarray(0, fits + 1), LINE_FEED));
  const end = lines.skip(text, LINE_FEED, rows);
  if (crlfs > 0 && crlfs < feeds) return excerptOf(numbering, 0, end, firstLine);
  return {
    ...excerpt,
    end,
    body: body.subarray(0, lines.skip(body, LINE_FEED, rows) - 1),
    rows,
    feeds: rows,
    crlfs: crlfs && rows,
  };
}

function withLaterStart(numbering: Numbering, { start, end, firstLine, body, rows }: Excerpt, fits: number): Excerpt {
  const { text, lines } = numbering;
  const excess = body.length - fits;
  if (rows > 1) {
    const dropped = Math.min(rows - 1, lines.count(body.subarray(0, excess - 1), LINE_FEED) + 1);
    return excerptOf(numbering, start + lines.skip(text.subarray(start), LINE_FEED, dropped), end, firstLine + dropped);
  }
  if (fits <= body.indexOf(TAB) + 4) throw failures.limitsTooSmall();
  return excerptOf(numbering, utf8Boundary(text, start + excess + 3), end, firstLine);
}

/** The most of the text, from its start or up to its end, that fits the budget together with its notice. */
export async function fitNumbered(numbering: Numbering, keep: "start" | "end"): Promise<Excerpt & { notice?: string }> {
  for (let excerpt = excerptOf(numbering, 0, numbering.text.length, numbering.firstLine);;) {
    const notice = await numbering.noticeFor(excerpt);
    const fits = await fit(numbering.budget, excerpt.body, notice);
    if (fits === excerpt.body.length) return Object.assign(excerpt, { notice });
    excerpt = (keep === "start" ? withShorterEnd : withLaterStart)(numbering, excerpt, fits);
  }
}
