// What the two kinds of `parts` result share.
import type { PartsResult, PdfPage } from "../../base/page_results.ts";
import type { Reading } from "../../format/reading.ts";
import { LAST_PAGE, type PageRange } from "../../paging/ranges.ts";
import * as wording from "./wording.ts";

export function partsOf(
  { source }: Reading,
  pageCount: number,
  pages: PdfPage[],
  notice?: string,
): Omit<PartsResult, "file"> {
  const originalSize = source.file.size;
  return { type: "parts", filePath: source.name, count: pages.length, pageCount, originalSize, pages, notice };
}

/** Refuses ranges that start past the end, and notes one that was clipped. An open range ends where it should. */
export function checkRanges({ notices, resume }: Reading, ranges: PageRange[], pageCount: number): void {
  if (ranges[0][0] > pageCount) throw wording.pagesPastTheEnd(pageCount);
  const last = ranges.at(-1)![1];
  if (!resume && last > pageCount && last < LAST_PAGE) notices.add(wording.clippedPages(pageCount));
}

/** A page of a result, with no field that is unset or that only a job's caller needs. */
export function resultPage({ page, text, ...rest }: PdfPage): PdfPage {
  const { label, scanned, garbled, recognised, annotations, image, blank, undrawnText } = rest;
  const optional = Object.entries({ label, scanned, garbled, recognised, annotations, image, blank, undrawnText });
  return { page, text, ...Object.fromEntries(optional.filter(([, value]) => value)) };
}
