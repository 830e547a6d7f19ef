// Pages as text alone.
import type { PdfPage } from "../../base/page_results.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import { annotationsHeading, pageTextHeading } from "../../paging/layout/pages.ts";
import * as notices from "../../paging/notices.ts";
import { between, type PageRange, pagesOf } from "../../paging/ranges.ts";
import { cutSections, type Section, type SectionCut, sectionsBefore } from "../../paging/sections.ts";
import { extractEnough, isLocked, memoryOf } from "./extract.ts";
import type { Extraction } from "./jobs.ts";
import { MAX_RECOGNISED_PAGES } from "./limits.ts";
import { checkRanges, partsOf, resultPage } from "./parts.ts";
import { digestOf, placeAt, type Rest } from "./place.ts";
import { needsRecognition, recognisedPage } from "./recognition.ts";
import * as wording from "./wording.ts";

/** Pages with little text may run to this many in one result. */
const MAX_TEXT_PAGES = 100;
/** Fewer pages, or a smaller file, are seldom worth starting another worker for. */
const [MIN_SHARED_PAGES, MIN_SHARED_BYTES] = [8, 256 * 1024];
/** Each job opens the file and its fonts anew, so a walk that is under way takes the text of several results at once. */
const RESULTS_AHEAD = 4;
const AHEAD = "pdf pages ahead";

interface PageSection extends Section {
  field: "text" | "annotations";
  /** Where its text starts, in the page's text followed by its annotations. */
  start: number;
}

/** The pages that a call took but could not show in full are kept for the next hop, unless they took a password. */
async function textOf(reading: Reading, pages: number[], enough: number): Promise<Extraction> {
  const { probe, resume, jobs, source } = reading;
  const ready = resume && probe.recall<Extraction>(AHEAD);
  const isLong = pages.length >= MIN_SHARED_PAGES && (resume || source.file.size >= MIN_SHARED_BYTES);
  const { spare, ...extraction } = await extractEnough(reading, {
    pages,
    enough,
    ready,
    ahead: ready ? RESULTS_AHEAD * enough : 0,
    lanes: isLong ? jobs.width : 1,
  });
  const ahead = [...extraction.pages.slice(-2), ...spare];
  if (!isLocked(reading)) probe.keep(AHEAD, { ...extraction, pages: ahead }, memoryOf(ahead));
  return extraction;
}

/** The first of the pages, as many as could fill the result, with each scan recognised. */
async function withRecognised(reading: Reading, pages: PdfPage[], enough: number): Promise<PdfPage[]> {
  const result: PdfPage[] = [];
  let [scans, length] = [0, 0];
  for (const page of pages) {
    if (length > enough || (needsRecognition(page) && ++scans > MAX_RECOGNISED_PAGES)) break;
    result.push(needsRecognition(page) ? await recognisedPage(reading, page) : page);
    length += result.at(-1)!.text.length;
  }
  return result;
}

/** The sections of a page from `char` on, each no longer than `most`. */
function sectionsOf(page: PdfPage, pageCount: number, char: number, most: number): PageSection[] {
  const { page: group, text, annotations } = page;
  const heading = pageTextHeading({ ...page, text: text.slice(char) }, pageCount);
  const own: PageSection = { group, heading, field: "text", start: char, text: text.slice(char, char + most) };
  if (!annotations) return [own];
  const shown = Math.max(0, char - text.length);
  const rest = { start: text.length + shown, text: annotations.slice(shown, shown + most) };
  const second: PageSection = { group, heading: annotationsHeading(group), field: "annotations", ...rest };
  // A page that is left with annotations alone is laid out under their heading alone.
  return own.text || needsRecognition(page) ? [own, second] : [second];
}

export async function textParts(reading: Reading, rest: Rest): Promise<Outcome> {
  const { budget, cursor, settings } = reading;
  const { text: ranges, drawn = [] } = rest;
  const enough = (rest.char ?? 0) + budget.maxBytes;
  const extraction = await textOf(reading, pagesOf(ranges, MAX_TEXT_PAGES), enough);
  const { pageCount } = extraction;
  checkRanges(reading, ranges, pageCount);
  const pages = settings.ocr ? await withRecognised(reading, extraction.pages, enough) : extraction.pages;

  const char = rest.char && rest.digest === digestOf(reading, pages[0]) ? rest.char : 0;
  const sections = pages.flatMap((page, index) => sectionsOf(page, pageCount, index ? 0 : char, budget.maxBytes + 1));
  const lastAt = ({ section, char }: SectionCut): number => sections[char ? section : section - 1].group;
  const isInside = (end: SectionCut): boolean => sections[end.section]?.group === lastAt(end);
  const textAfter = (end: SectionCut): PageRange[] => between(ranges, lastAt(end) + (isInside(end) ? 0 : 1), pageCount);
  function noticeAt(end: SectionCut): string | undefined {
    if (!textAfter(end).length) return noticeOf(reading, drawn.length > 0 && wording.moreToDraw(drawn, cursor));
    const span = { first: pages[0].page, last: lastAt(end), total: pageCount, cut: isInside(end) };
    return noticeOf(reading, notices.moreRemains({ unit: "page", ...span }, cursor));
  }

  const end = await cutSections(budget, sections, noticeAt);
  const sent = sectionsBefore(sections, end);
  const shown = pages.filter(({ page }) => page <= lastAt(end)).map((page) => {
    const fields = sent.filter(({ group }) => group === page.page).map(({ field, text }) => [field, text]);
    return resultPage({ ...page, text: "", annotations: "", ...Object.fromEntries(fields) });
  });
  const inside = isInside(end) &&
    { char: sections[end.section].start + end.char, digest: digestOf(reading, pages[shown.length - 1]) };
  const next = await placeAt(reading, { text: textAfter(end), drawn, ...inside });
  return { result: partsOf(reading, pageCount, shown, noticeAt(end)), next };
}
