import * as failures from "../base/failures.ts";

export type PageRange = [first: number, last: number];

const RANGE = /^(\d{1,9})(\s*[-–—]\s*(\d{1,9})?)?$/;
/** Where an open range ends. No file has more pages, and it can be stored and parsed again. */
export const LAST_PAGE = 999_999_999;

/** Ranges in rising order, with none touching another. */
export function merged(ranges: PageRange[]): PageRange[] {
  const result: PageRange[] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = result.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else result.push([first, last]);
  }
  return result;
}

export function parseRanges(text: string): PageRange[] {
  return merged(
    text.split(",").map((part) => {
      const [, first, dash, end] = RANGE.exec(part.trim()) ?? [];
      const last = end ?? (dash ? LAST_PAGE : first);
      if (!(Number(first) >= 1 && Number(last) >= Number(first))) throw failures.badField("pages");
      return [Number(first), Number(last)];
    }),
  );
}

export function formatRanges(ranges: PageRange[]): string {
  return ranges.map(([first, last]) => first === last ? first : `${first}-${last}`).join(",");
}

/** The part of the ranges from page `from` to page `to`. */
export function between(ranges: PageRange[], from: number, to: number): PageRange[] {
  return ranges.map(([first, last]): PageRange => [Math.max(first, from), Math.min(last, to)]).filter(([a, b]) =>
    a <= b
  );
}

/** The first `most` pages of the ranges. */
export function pagesOf(ranges: PageRange[], most: number): number[] {
  const pages: number[] = [];
  for (const [first, last] of ranges) {
    for (let page = first; page <= last && pages.length < most; page++) pages.push(page);
  }
  return pages;
}
