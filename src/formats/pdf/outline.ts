// A PDF's outline: its bookmarks or, where it has none, the most prominent line of each page.
import type { OutlineEntry } from "../../base/results.ts";
import type { Reading } from "../../format/reading.ts";
import { between } from "../../paging/ranges.ts";
import { runJob } from "./extract.ts";
import { type Bookmark, inspectJob } from "./jobs.ts";
import { checkRanges } from "./parts.ts";
import { askedRanges, survey } from "./survey.ts";
import * as wording from "./wording.ts";

const MAX_LEVELS = 16;
/** After this many pages with no heading, a page is listed by its first line. */
const MAX_UNTITLED_RUN = 10;

/** Each runs up to the next of its rank, and so takes in the page on which that starts, unless it starts at the top. */
function fromBookmarks(bookmarks: Bookmark[], pageCount: number): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  /** By depth, where the next bookmark of that depth or less starts. */
  const ends: number[] = Array(MAX_LEVELS).fill(pageCount);
  let following: number | undefined;
  for (const { title, depth, page = following, startsPage } of bookmarks.toReversed()) {
    if (!page) continue;
    entries.push({ title, depth, unit: "page", first: page, last: Math.max(page, ends[depth]) });
    ends.fill(startsPage ? page - 1 : page, depth);
    following = page;
  }
  return entries.reverse();
}

/** A page with no heading of its own, or with the one before, goes on the entry before it. */
async function fromPages(reading: Reading): Promise<OutlineEntry[]> {
  const entries: OutlineEntry[] = [];
  for await (const [{ page, text, scanned, garbled, title: heading }] of survey(reading, askedRanges(reading))) {
    const title = scanned || garbled ? wording.UNREAD_TITLE : heading;
    const last = entries.at(-1);
    const goesOn = last?.last === page - 1 && (title ? title === last.title : page - last.first < MAX_UNTITLED_RUN);
    if (goesOn && (title || last.title !== wording.UNREAD_TITLE)) last.last = page;
    else entries.push({ title: title ?? text.split("\n", 1)[0], depth: 0, unit: "page", first: page, last: page });
  }
  reading.notices.add(wording.noBookmarks());
  return entries;
}

export async function outlineOf(reading: Reading): Promise<OutlineEntry[]> {
  const { pageCount, bookmarks } = await runJob(reading, inspectJob, { levels: MAX_LEVELS });
  const entries = fromBookmarks(bookmarks, pageCount);
  if (!entries.length) return fromPages(reading);
  const ranges = askedRanges(reading);
  checkRanges(reading, ranges, pageCount);
  return entries.filter(({ first, last }) => between(ranges, first, last).length > 0);
}
