// The pages of a TIFF, or the pictures of a HEIC that holds several, as a `parts` result.
import * as v from "../../base/schema.ts";
import { noticeOf, type Outcome, placeOf, type Reading } from "../../format/reading.ts";
import { between, formatRanges, type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";
import { fitOf } from "../../pictures/fit.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import { pagesJob } from "./jobs.ts";
import { kindOf } from "./signature.ts";
import * as wording from "./wording.ts";

const PLACE = v.object({ pages: v.string() });
/** Many go in one result, so each is held to a Letter page at about 140 dpi, where small print can still be read. */
const PAGE_TOKENS = 2400;

function rangesOf({ input, resume }: Reading): PageRange[] {
  if (resume && !resume.alike) throw changedSinceCursor(resume);
  return parseRanges(resume ? placeOf(resume, PLACE).pages : input.pages!);
}

export function checkRanges({ notices, resume }: Reading, ranges: PageRange[], pageCount: number): void {
  if (ranges[0][0] > pageCount) throw wording.pagesPastTheEnd(pageCount);
  if (!resume && ranges.at(-1)![1] > pageCount) notices.add(wording.clippedPages(pageCount));
}

export async function readPages(reading: Reading): Promise<Outcome> {
  const { source, settings, budget, jobs, cursor, onProgress } = reading;
  const ranges = rangesOf(reading);
  const wanted = pagesOf(ranges, Math.max(1, budget.maxPictures));
  const whole = fitOf(settings, budget.maxMediaBytes);
  const fit = { ...whole, maxTokens: Math.min(whole.maxTokens, PAGE_TOKENS) };
  const args = { kind: kindOf(source.head)!, fit, pages: wanted, maxBase64: budget.maxMediaBytes };
  let done = 0;
  const { pageCount, pages } = await jobs.run(pagesJob, args, source, () => onProgress?.(++done, wanted.length));
  checkRanges(reading, ranges, pageCount);

  const rest = between(ranges, pages.at(-1)!.page + 1, pageCount);
  const shrunk = pages.some(({ picture, original }) => picture.width < original.width);
  const notice = noticeOf(
    reading,
    pages.some(({ isMeasured }) => isMeasured) && wording.fixedScale(),
    shrunk && settings.extended && wording.zoomIntoPage(),
    rest.length > 0 && wording.morePages(rest, cursor),
  );
  const shown = pages.map(({ page, picture }) => ({ page, text: "", scanned: true, image: picture }));
  const originalSize = source.file.size;
  return {
    result: {
      type: "parts",
      filePath: source.name,
      count: shown.length,
      pageCount,
      originalSize,
      pages: shown,
      notice,
    },
    next: rest[0] && { format: "picture", offset: rest[0][0], inside: true, pages: formatRanges(rest) },
  };
}
