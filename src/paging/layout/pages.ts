// The headings of a `parts` result.
import type { PartsResult, PdfPage } from "../../base/page_results.ts";
import { quote } from "../../base/quote.ts";
import type { Headed } from "./sections.ts";

export function pageHeading({ page, label }: PdfPage, pageCount: number): string {
  const printed = label ? `, labelled ${quote(label.replace(/[[\]]/g, ""), 40)}` : "";
  return `[Page ${page} of ${pageCount}${printed}]`;
}

function remarkOn({ text, scanned, garbled, recognised }: PdfPage): string {
  if (recognised) return text ? " Recognised text (OCR), which may have errors:" : " No text was recognised (OCR).";
  if (garbled) return " Its fonts do not name their characters, so this text is garbled; only a picture shows it.";
  if (!scanned) return text ? "" : " This page has no text.";
  return text ? " Most of this page is a picture, perhaps a scan." : " This page has no text layer; it may be a scan.";
}

export const pageTextHeading = (page: PdfPage, pageCount: number): string =>
  pageHeading(page, pageCount) + remarkOn(page);

export function undrawnHeading({ page, blank }: PdfPage): string {
  return blank
    ? `[Page ${page} draws blank. Its text:]`
    : `[Some glyphs of page ${page} could not be drawn. Its text:]`;
}

export const annotationsHeading = (page: number): string => `[Note: annotations of page ${page}]`;

export function pageSections(page: PdfPage, { pageCount }: PartsResult): Headed[] {
  const { text, image, undrawnText, annotations, scanned, garbled } = page;
  return [
    image && { heading: pageHeading(page, pageCount), image },
    !image && (text || scanned || garbled || !annotations) && { heading: pageTextHeading(page, pageCount), text },
    undrawnText && { heading: undrawnHeading(page), text: undrawnText },
    annotations && { heading: annotationsHeading(page.page), text: annotations },
  ].flatMap((section) => section || []);
}
