// Where a walk through a PDF goes on.
import * as v from "../../base/schema.ts";
import { utf8 } from "../../base/utf8.ts";
import { ANCHOR_BYTES, readRange } from "../../files/source.ts";
import { placeOf, type Reading, type Resume } from "../../format/reading.ts";
import { formatRanges, type PageRange, parseRanges } from "../../paging/ranges.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import type { Place } from "../../state/records.ts";
import type { PdfPage } from "../../base/page_results.ts";

/** What is yet to be shown. The text comes first. */
export interface Rest {
  text: PageRange[];
  /** How much of the first page's text and annotations has been shown. */
  char?: number;
  /** Of what `char` counts in. Another release, or another `ocr`, may give the page another text. */
  digest?: string;
  drawn?: PageRange[];
}

const optionalText = v.optional(v.string());
const FIELDS = v.object({
  anchor: v.string(),
  pages: v.string(),
  char: v.natural,
  digest: optionalText,
  drawn: optionalText,
});

/** Any edit of a PDF changes its size or the table at its end. */
async function anchorOf({ source, lines }: Reading): Promise<string> {
  const { size } = source.file;
  const end = await readRange(source, Math.max(0, size - ANCHOR_BYTES), size);
  return `${size}-${lines.hash(source.head.subarray(0, ANCHOR_BYTES))}-${lines.hash(end)}`;
}

export function digestOf({ lines }: Reading, { text, annotations = "" }: PdfPage): string {
  return lines.hash(utf8(text + annotations));
}

export async function placeAt(reading: Reading, rest: Rest): Promise<Place | undefined> {
  const { text, char = 0, digest, drawn = [] } = rest;
  const first = text[0] ?? drawn[0];
  if (!first) return undefined;
  const own = { anchor: await anchorOf(reading), pages: formatRanges(text), char, digest, drawn: formatRanges(drawn) };
  return { format: "pdf", offset: first[0], inside: true, ...own };
}

export async function restAt(reading: Reading, resume: Resume): Promise<Rest> {
  const { anchor, pages, char, digest, drawn } = placeOf(resume, FIELDS);
  if (anchor !== await anchorOf(reading)) throw changedSinceCursor(resume);
  return { text: drawn && !pages ? [] : parseRanges(pages), char, digest, drawn: drawn ? parseRanges(drawn) : [] };
}
