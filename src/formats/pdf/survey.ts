// The text of many pages, for `find` and for an outline.
import { ReadError } from "../../base/errors.ts";
import type { Reading } from "../../format/reading.ts";
import { between, formatRanges, LAST_PAGE, merged, type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";
import { extractInLanes, isLocked, memoryOf, noted } from "./extract.ts";
import type { ExtractedPage, Extraction } from "./jobs.ts";
import { checkRanges } from "./parts.ts";
import * as wording from "./wording.ts";

/** Each job opens the file and its fonts anew, so a batch is large; but a search that ends early should stay cheap. */
const BATCH_PAGES = 64;
/** Fewer are not worth another worker. */
const PAGES_A_LANE = 16;

export const rangesOf = (pages: number[]): PageRange[] => merged(pages.map((page) => [page, page]));

/** `pages` narrows a survey, and so does `offset`, which counts pages. */
export function askedRanges({ input: { pages, offset = 1 } }: Reading): PageRange[] {
  return pages ? parseRanges(pages) : [[Math.min(Math.max(1, offset), LAST_PAGE), LAST_PAGE]];
}

/** A model often searches one file several times, so the text is kept, unless it took a password to get it. */
async function batchOf(reading: Reading, pages: number[]): Promise<Extraction> {
  const { probe, jobs } = reading;
  const key = `pdf text ${formatRanges(rangesOf(pages))}`;
  const kept = probe.recall<Extraction>(key);
  if (kept) return noted(reading, kept);
  const lanes = Math.min(jobs.width, Math.ceil(pages.length / PAGES_A_LANE));
  const batch = await extractInLanes(reading, { pages, titled: true }, lanes);
  if (!isLocked(reading)) probe.keep(key, batch, memoryOf(batch.pages));
  return batch;
}

/** Each page of the ranges with the file's number of pages. If time runs out on the way, the notice says where. */
export async function* survey(reading: Reading, ranges: PageRange[]): AsyncGenerator<[ExtractedPage, number]> {
  for (let rest = ranges; rest.length;) {
    const wanted = pagesOf(rest, BATCH_PAGES);
    const batch = await batchOf(reading, wanted).catch((error) => {
      if (rest === ranges || !(error instanceof ReadError && error.code === "timeout")) throw error;
    });
    if (!batch) return void reading.notices.add(wording.notReached(rest));
    checkRanges(reading, ranges, batch.pageCount);
    for (const page of batch.pages) yield [page, batch.pageCount];
    rest = between(rest, wanted.at(-1)! + 1, batch.pageCount);
  }
}
