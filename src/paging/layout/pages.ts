// The headings of a `parts` result.
import type { PartsResult, PdfPage } from "../../base/page_results.ts";
import type { Headed } from "./sections.ts";

export const pageHeading = (page: number, pageCount: number): string => `[Page ${page} of ${pageCount}]`;

export function pageTextHeading({ page, text }: PdfPage, pageCount: number): string {
  return pageHeading(page, pageCount) + (text ? "" : " This page has no text layer; it may be a scan.");
}

export const undrawnHeading = (page: number): string => `[Some glyphs of page ${page} could not be drawn. Its text:]`;

export function pageSections(page: PdfPage, { pageCount }: PartsResult): Headed[] {
  if (!page.image) return [{ heading: pageTextHeading(page, pageCount), text: page.text }];
  const drawn = { heading: pageHeading(page.page, pageCount), image: page.image };
  return page.undrawnText ? [drawn, { heading: undrawnHeading(page.page), text: page.undrawnText }] : [drawn];
}
