// Decides what a PDF request gets: the whole file, drawn pages, text, or a request for pages.
import { MAX_PICTURES } from "../../base/limits.ts";
import * as z from "../../base/zod.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import { natural } from "../../state/records.ts";
import { inspectJob } from "./jobs.ts";
import { MAX_WHOLE_PDF_BYTES, MAX_WHOLE_PDF_PAGES } from "./limits.ts";
import * as wording from "./wording.ts";
import { noticeOf, type Outcome, placeOf, type Reading } from "../../format/reading.ts";
import * as failures from "../../base/failures.ts";
import { anchorOf, drawnParts, textParts } from "./parts.ts";
import { type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";

const PLACE = z.object({ anchor: z.string(), pages: z.string(), char: natural });

function readPages(reading: Reading, ranges: PageRange[]): Promise<Outcome> {
  const { settings, input } = reading;
  if (!settings.model.images || input.view === "text") return textParts(reading, ranges, 0);
  if (input.region && pagesOf(ranges, 2).length > 1) throw wording.regionNeedsOnePage();
  return drawnParts(reading, ranges);
}

export async function read(reading: Reading): Promise<Outcome> {
  const { source, settings: { limits, model, extended }, input, resume, jobs } = reading;
  const { size } = source.file;
  if (size > limits.maxPdfBytes) throw failures.tooLarge(source.name, "a PDF", size, limits.maxPdfBytes);

  if (resume) {
    const place = placeOf(resume, PLACE);
    if (place.anchor !== await anchorOf(reading)) throw changedSinceCursor(resume);
    return textParts(reading, parseRanges(place.pages), place.char);
  }
  if (input.pages) {
    const ranges = parseRanges(input.pages);
    if (input.view !== "text" && pagesOf(ranges, MAX_PICTURES + 1).length > MAX_PICTURES) {
      throw wording.tooManyPages(ranges[0][0]);
    }
    return readPages(reading, ranges);
  }
  if (input.view === "text") return textParts(reading, [[1, Infinity]], 0);

  const whole = model.pdf && size <= Math.min(MAX_WHOLE_PDF_BYTES, reading.budget.maxMediaBytes / 4 * 3) &&
    !input.region;
  const { pageCount, outline, base64 } = await jobs.run(inspectJob, { whole }, source);
  if (pageCount > MAX_WHOLE_PDF_PAGES) throw wording.pagesRequired(pageCount, outline, extended);
  if (!base64) return readPages(reading, [[1, pageCount]]);
  return {
    result: { type: "pdf", filePath: source.name, base64, originalSize: size, pageCount, notice: noticeOf(reading) },
  };
}
