import type { FileContext } from "../../format/format.ts";
import { pictureOutcome } from "../../format/picture.ts";
import type { Outcome, Reading } from "../../format/reading.ts";
import { wantsRecognised } from "../../format/recognised.ts";
import type { Needle, Passage } from "../../paging/find/passage.ts";
import { pagesOf, parseRanges } from "../../paging/ranges.ts";
import { fitOf } from "../../pictures/fit.ts";
import { describedImage } from "../../pictures/notices.ts";
import type { Fit, Gated } from "../../pictures/types.ts";
import { checkRequest } from "../image/request.ts";
import { noLines } from "../text/result.ts";
import { measureJob, pagesJob } from "./jobs.ts";
import { checkRanges, readPages } from "./pages.ts";
import { recognisedPages } from "./recognised.ts";
import { kindOf } from "./signature.ts";
import * as wording from "./wording.ts";

/** A camera's raw file starts as a TIFF, whose first page is at best a thumbnail. */
const CAMERA_RAW = /^(3fr|arw|cr2|dcr|dng|erf|iiq|mos|nef|nrw|pef|sr2|srw)$/;

function check(reading: Reading): void {
  if (CAMERA_RAW.test(reading.probe.extension)) throw wording.cameraRaw();
  checkRequest(reading);
}

async function describe(reading: Reading): Promise<Outcome> {
  const { source, jobs } = reading;
  const kind = kindOf(source.head)!;
  const { pageCount, ...size } = await jobs.run(measureJob, { kind }, source);
  const description = describedImage(kind, size, source.file.size);
  return noLines(reading, pageCount > 1 ? `${description} ${wording.pagesInAll(pageCount)}` : description);
}

/** The first page, or the one page that a region is asked of. */
async function readOne(reading: Reading): Promise<Outcome> {
  const { source, settings, budget, jobs, input: { pages, region } } = reading;
  const ranges = parseRanges(pages ?? "1");
  const [page, another] = pagesOf(ranges, 2);
  const fit = fitOf(settings, budget.maxMediaBytes);
  const drawn = await jobs.run(pagesJob, { kind: kindOf(source.head)!, fit, region, pages: [page] }, source);
  checkRanges(reading, ranges, drawn.pageCount);
  if (another <= drawn.pageCount) throw wording.regionNeedsOnePage();
  const [shown] = drawn.pages;
  return pictureOutcome(
    reading,
    shown,
    shown.isMeasured && wording.fixedScale(),
    drawn.pageCount > 1 && wording.onePageOf(page, drawn.pageCount),
  );
}

export async function read(reading: Reading): Promise<Outcome> {
  const { settings, input, resume } = reading;
  check(reading);
  if (wantsRecognised(reading)) return (await recognisedPages(reading)).read(reading);
  if (!settings.model.images) return describe(reading);
  return resume || (input.pages && !input.region) ? readPages(reading) : readOne(reading);
}

export async function* passages(reading: Reading, needle: Needle): AsyncGenerator<Passage> {
  check(reading);
  yield* (await recognisedPages(reading)).passages(reading, needle);
}

export async function gate(bytes: Uint8Array, fit: Fit, { run, note }: FileContext): Promise<Gated> {
  const { pageCount, pages } = await run(pagesJob, { kind: kindOf(bytes)!, fit, pages: [1] }, bytes);
  if (pageCount > 1) note("A picture in the file has several pages, and only its first is shown.");
  return pages[0];
}
