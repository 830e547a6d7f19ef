import { ReadError } from "../../base/errors.ts";
import { invalid } from "../../base/failures.ts";
import { MAX_PICTURES } from "../../base/limits.ts";
import { count } from "../../base/quote.ts";
import { follow } from "../../paging/notices.ts";
import { formatRanges, type PageRange } from "../../paging/ranges.ts";

const onlyHas = (pageCount: number): string => `The file has only ${count(pageCount, "page")}`;

export function cameraRaw(): ReadError {
  const message = "It is a camera's raw photo, which this tool does not read. Export it as a JPEG and read that.";
  return new ReadError("unsupported_format", message);
}

export function onePageOf(page: number, pageCount: number): string {
  const others = formatRanges([[2, Math.min(pageCount, MAX_PICTURES + 1)]]);
  return `This is page ${page} of ${pageCount}.${page === 1 ? ` For more, pass pages, such as "${others}".` : ""}`;
}

export const pagesInAll = (pageCount: number): string => `It has ${pageCount} pages.`;

export const clippedPages = (pageCount: number): string => `${onlyHas(pageCount)}, so the range was clipped.`;

export function pagesPastTheEnd(pageCount: number): ReadError {
  return invalid(`${onlyHas(pageCount)}. Pass pages between 1 and ${pageCount}.`);
}

export const regionNeedsOnePage = (): ReadError => invalid(`region needs exactly one page. Pass pages, such as "1".`);

export function morePages(rest: PageRange[], cursor: string | undefined): string {
  const pages = formatRanges(rest);
  return `Left out: pages ${pages}. ${cursor ? follow(cursor) : `For those, pass pages "${pages}".`}`;
}

export function fixedScale(): string {
  return "Samples are shown on a fixed scale: the whole range of their integers, or 0 to 1 if floating-point. " +
    "Where it looks blank there may still be data; rescale it to see that.";
}

export const zoomIntoPage = (): string => "Pages are scaled down; to zoom in, pass one page and a region.";
