// Builds `parts` results: drawn pages, or text paged by cursor.
import { ANCHOR_BYTES, readRange } from "../../files/source.ts";
import { type ExtractedPage, pagesJob } from "./jobs.ts";
import { fitOf } from "../../pictures/fit.ts";
import type { Place } from "../../state/records.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import type { PartsResult, PdfPage } from "../../base/page_results.ts";
import { cutSections, type SectionCut, sectionsBefore } from "../../paging/sections.ts";
import * as wording from "./wording.ts";
import { pageHeading, pageTextHeading, undrawnHeading } from "../../paging/layout/pages.ts";
import * as notices from "../../paging/notices.ts";
import { between, formatRanges, merged, type PageRange, pagesOf } from "../../paging/ranges.ts";

/** Pages with little text may run to this many in one result. */
const MAX_TEXT_PAGES = 100;

/** Any edit of a PDF changes its size or the table at its end. */
export async function anchorOf({ source, lines }: Reading): Promise<string> {
  const { size } = source.file;
  const end = await readRange(source, Math.max(0, size - ANCHOR_BYTES), size);
  return `${size}-${lines.hash(source.head.subarray(0, ANCHOR_BYTES))}-${lines.hash(end)}`;
}

async function placeAt(reading: Reading, rest: PageRange[], char: number): Promise<Place | undefined> {
  if (rest.length === 0) return undefined;
  const anchor = await anchorOf(reading);
  return { format: "pdf", offset: rest[0][0], inside: true, anchor, pages: formatRanges(rest), char };
}

function partsOf({ source }: Reading, pageCount: number, pages: PdfPage[], notice?: string): Omit<PartsResult, "file"> {
  const originalSize = source.file.size;
  return { type: "parts", filePath: source.name, count: pages.length, pageCount, originalSize, pages, notice };
}

function clipping(reading: Reading, ranges: PageRange[], pageCount: number): string | undefined {
  if (ranges[0][0] > pageCount) throw wording.pagesPastTheEnd(pageCount);
  return !reading.resume && reading.input.pages && ranges.at(-1)![1] > pageCount
    ? wording.clippedPages(pageCount)
    : undefined;
}

async function drawAll(reading: Reading, wanted: number[]): Promise<{ pageCount: number; pages: ExtractedPage[] }> {
  const { jobs, source, settings, input: { region }, onProgress } = reading;
  const fit = fitOf(settings, reading.budget.maxMediaBytes / wanted.length);
  const lanes = Math.min(jobs.width, wanted.length);
  let done = 0;
  // Every job must be over before the file is closed, so none is left behind when another fails.
  const outcomes = await Promise.allSettled(Array.from({ length: lanes }, (_, lane) => {
    const pages = wanted.filter((_, index) => index % lanes === lane);
    return jobs.run(pagesJob, { pages, fit, region }, source, () => onProgress?.(++done, wanted.length));
  }));
  const outputs = outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
  const pages = outputs.flatMap((output) => output.pages).sort((a, b) => a.page - b.page);
  return { pageCount: outputs[0].pageCount, pages };
}

export async function drawnParts(reading: Reading, ranges: PageRange[]): Promise<Outcome> {
  const { pageCount, pages } = await drawAll(reading, pagesOf(ranges, Infinity));
  const clipped = clipping(reading, ranges, pageCount);
  const undrawn = pages.filter((page) => page.missingGlyphs)
    .map(({ page, text }) => ({ group: page, heading: undrawnHeading(page), text }));
  const noticeAt = ({ section }: SectionCut): string | undefined =>
    noticeOf(reading, clipped, section < undrawn.length && wording.moreUndrawnText(reading.cursor));

  // Every picture is sent, so each one's heading is paid for before any text.
  const headings = pages.map(({ page }) => `${pageHeading(page, pageCount)}\n \n`).join("");
  const end = await cutSections(reading.budget, undrawn, (end) => headings + (noticeAt(end) ?? ""));
  const sent = new Map(sectionsBefore(undrawn, end).map(({ group, text }) => [group, text]));
  const shown = pages.map(({ page, text, image }) => ({
    page,
    text,
    image,
    ...sent.has(page) && { undrawnText: sent.get(page) },
  }));
  const rest = merged(undrawn.slice(end.section).map(({ group }) => [group, group]));
  return { result: partsOf(reading, pageCount, shown, noticeAt(end)), next: await placeAt(reading, rest, end.char) };
}

/** The text of the ranges, from `char` units into the first page. */
export async function textParts(reading: Reading, ranges: PageRange[], char: number): Promise<Outcome> {
  const { jobs, source, budget, cursor } = reading;
  const wanted = { pages: pagesOf(ranges, MAX_TEXT_PAGES), enoughText: char + budget.maxBytes };
  const { pageCount, pages } = await jobs.run(pagesJob, wanted, source);
  const clipped = clipping(reading, ranges, pageCount);
  const sections = pages.map((page, index) => {
    const text = page.text.slice(index ? 0 : char).slice(0, budget.maxBytes + 1);
    return { group: page.page, heading: pageTextHeading(page, pageCount), text };
  });

  const lastAt = ({ section, char }: SectionCut): number => pages[char ? section : section - 1].page;
  const restAt = (end: SectionCut): PageRange[] => between(ranges, lastAt(end) + (end.char ? 0 : 1), pageCount);
  function noticeAt(end: SectionCut): string | undefined {
    const shown = {
      unit: "page" as const,
      first: pages[0].page,
      last: lastAt(end),
      total: pageCount,
      cut: end.char > 0,
    };
    return noticeOf(reading, clipped, restAt(end).length > 0 && notices.moreRemains(shown, cursor));
  }

  const end = await cutSections(budget, sections, noticeAt);
  const shown = sectionsBefore(sections, end).map(({ group, text }) => ({ page: group, text }));
  const next = await placeAt(reading, restAt(end), end.char + (end.section ? 0 : char));
  return { result: partsOf(reading, pageCount, shown, noticeAt(end)), next };
}
