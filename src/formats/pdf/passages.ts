// The lines that `find` searches: each page's text, and then its annotations.
import type { Reading } from "../../format/reading.ts";
import type { Passage } from "../../paging/find/passage.ts";
import { pageTextHeading } from "../../paging/layout/pages.ts";
import { between } from "../../paging/ranges.ts";
import { MAX_RECOGNISED_PAGES } from "./limits.ts";
import { placeAt, restAt } from "./place.ts";
import { needsRecognition, recognisedPage } from "./recognition.ts";
import { askedRanges, rangesOf, survey } from "./survey.ts";
import * as wording from "./wording.ts";

export async function* passagesOf(reading: Reading): AsyncGenerator<Passage> {
  const { resume, settings: { ocr }, notices } = reading;
  const ranges = resume ? (await restAt(reading, resume)).text : askedRanges(reading);
  const [unsearched, damaged]: number[][] = [[], []];
  let scans = 0;
  try {
    for await (const [extracted, pageCount] of survey(reading, ranges)) {
      const isRecognised = needsRecognition(extracted) && ocr && ++scans <= MAX_RECOGNISED_PAGES;
      const page = isRecognised ? await recognisedPage(reading, extracted) : extracted;
      if (needsRecognition(extracted) && !isRecognised) unsearched.push(page.page);
      if (extracted.isDamaged) damaged.push(page.page);
      const text = [page.text, page.annotations].filter(Boolean).join("\n");
      if (!text) continue;
      const heading = pageTextHeading({ ...page, scanned: false, garbled: false, text }, pageCount);
      const place = async () => (await placeAt(reading, { text: between(ranges, page.page, pageCount) }))!;
      yield { text, numbers: 1, within: { page: page.page }, heading, place };
    }
  } finally {
    if (unsearched.length) notices.add(wording.scansNotSearched(rangesOf(unsearched), Boolean(ocr)));
    if (damaged.length) notices.add(wording.damagedNotSearched(rangesOf(damaged)));
  }
}
