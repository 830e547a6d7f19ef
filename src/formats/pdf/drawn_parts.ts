// Pages as pictures, each with the text that its picture cannot show.
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import { annotationsHeading, pageHeading, undrawnHeading } from "../../paging/layout/pages.ts";
import { between, merged, type PageRange, pagesOf } from "../../paging/ranges.ts";
import { cutSections, type Section, type SectionCut, sectionsBefore } from "../../paging/sections.ts";
import { fitOf } from "../../pictures/fit.ts";
import { extractEnough } from "./extract.ts";
import type { ExtractedPage, Extraction } from "./jobs.ts";
import { checkRanges, partsOf, resultPage } from "./parts.ts";
import { digestOf, placeAt } from "./place.ts";
import * as wording from "./wording.ts";

/** A dense page may need this much base64 to be legible. None is given less so that more may share a result. */
const LEGIBLE_BASE64 = 400_000;

interface Aside extends Section {
  field: "undrawnText" | "annotations";
  /** Where its text starts, in the page's text followed by its annotations. */
  start: number;
}

/** The first pages of the ranges, as many as the media budget holds. */
async function drawFitting(reading: Reading, ranges: PageRange[]): Promise<Extraction> {
  const { jobs, settings, input: { region }, budget: { maxMediaBytes, maxPictures }, onProgress } = reading;
  const wanted = pagesOf(ranges, Math.max(1, maxPictures));
  const share = Math.max(maxMediaBytes / wanted.length, Math.min(LEGIBLE_BASE64, maxMediaBytes));
  const drawing = { fit: fitOf(settings, share), region };
  let done = 0;
  const progress = (): void => onProgress?.(++done, wanted.length);
  const enough = share * wanted.length > maxMediaBytes ? maxMediaBytes : Infinity;
  const drawn = await extractEnough(reading, { pages: wanted, drawing, enough, lanes: jobs.width }, progress);
  const total = drawn.pages.reduce((sum, { image }) => sum + image!.base64.length, 0);
  return total > maxMediaBytes ? { ...drawn, pages: drawn.pages.slice(0, -1) } : drawn;
}

function asidesOf(page: ExtractedPage): Aside[] {
  const { page: group, text, annotations = "", isUndrawn } = page;
  const asides: Aside[] = [
    { group, field: "undrawnText", heading: undrawnHeading(page), start: 0, text: isUndrawn ? text : "" },
    { group, field: "annotations", heading: annotationsHeading(group), start: text.length, text: annotations },
  ];
  return asides.filter(({ text }) => text);
}

export async function drawnParts(reading: Reading, ranges: PageRange[]): Promise<Outcome> {
  const { budget, cursor } = reading;
  const { pageCount, pages } = await drawFitting(reading, ranges);
  checkRanges(reading, ranges, pageCount);
  const drawn = between(ranges, pages.at(-1)!.page + 1, pageCount);
  const asides = pages.flatMap(asidesOf);
  const textAfter = ({ section }: SectionCut): PageRange[] =>
    merged(asides.slice(section).map(({ group }) => [group, group]));
  function noticeAt(end: SectionCut): string | undefined {
    if (end.section < asides.length) return noticeOf(reading, wording.moreText(drawn, cursor));
    return noticeOf(reading, drawn.length > 0 && wording.moreToDraw(drawn, cursor));
  }

  // Every picture is sent, so each one's heading is paid for before any text.
  const headings = pages.map((page) => `${pageHeading(page, pageCount)}\n \n`).join("");
  const end = await cutSections(budget, asides, (end) => headings + (noticeAt(end) ?? ""));
  const sent = sectionsBefore(asides, end);
  const shown = pages.map((page) => {
    const fields = sent.filter(({ group }) => group === page.page).map(({ field, text }) => [field, text]);
    return resultPage({ ...page, annotations: "", ...Object.fromEntries(fields) });
  });
  const cut = asides[end.section];
  const inside = cut &&
    { char: cut.start + end.char, digest: digestOf(reading, pages.find(({ page }) => page === cut.group)!) };
  const next = await placeAt(reading, { text: textAfter(end), drawn, ...inside });
  return { result: partsOf(reading, pageCount, shown, noticeAt(end)), next };
}
