// Decides what a PDF request gets: the whole file, drawn pages, text, or a request for pages.
import { MAX_PICTURES, MAX_WHOLE_PDF_BYTES, MAX_WHOLE_PDF_PAGES } from "../../base/limits.ts";
import { noticeOf, type Page, type Reading } from "../../format/reading.ts";
import * as failures from "../../base/failures.ts";
import { anchorOf, drawnParts, textParts } from "./parts.ts";
import { type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";

function readPages(reading: Reading, ranges: PageRange[]): Promise<Page> {
  const { settings, input } = reading;
  if (!settings.model.images || input.view === "text") return textParts(reading, ranges, 0);
  if (input.region && pagesOf(ranges, 2).length > 1) throw failures.regionNeedsOnePage();
  return drawnParts(reading, ranges);
}

export async function readPdf(reading: Reading): Promise<Page> {
  const { source, settings: { limits, model, extended }, input, resume, media } = reading;
  const { size } = source.file;
  if (size > limits.maxPdfBytes) throw failures.tooLarge(source.name, "a PDF", size, limits.maxPdfBytes);

  if (resume?.place.format === "pdf") {
    if (resume.place.anchor !== await anchorOf(reading)) throw failures.changedSinceCursor(resume);
    return textParts(reading, parseRanges(resume.place.pages), resume.place.char);
  }
  if (input.pages) {
    const ranges = parseRanges(input.pages);
    if (input.view !== "text" && pagesOf(ranges, MAX_PICTURES + 1).length > MAX_PICTURES) {
      throw failures.tooManyPages(ranges[0][0]);
    }
    return readPages(reading, ranges);
  }
  if (input.view === "text") return textParts(reading, [[1, Infinity]], 0);

  const whole = model.pdf && size <= MAX_WHOLE_PDF_BYTES && !input.region;
  const { pageCount, outline, base64 } = await media.run({ kind: "inspectPdf", whole }, source);
  if (pageCount > MAX_WHOLE_PDF_PAGES) throw failures.pagesRequired(pageCount, outline, extended);
  if (!base64) return readPages(reading, [[1, pageCount]]);
  return {
    result: { type: "pdf", filePath: source.name, base64, originalSize: size, pageCount, notice: noticeOf(reading) },
  };
}
