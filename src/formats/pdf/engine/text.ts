// All that a page says in words.
import { oneLine } from "../../../base/quote.ts";
import type { ExtractedPage, PagesWanted } from "../jobs.ts";
import { withFields } from "../layout/fields.ts";
import { Frame } from "../layout/frame.ts";
import { pageText, pageTitle } from "../layout/page_text.ts";
import { type Run, runsOf } from "../layout/runs.ts";
import { annotationsOf, fieldLine } from "./annotations.ts";
import { FORM_OBJECT, IMAGE_OBJECT } from "./objects.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut } from "./pdfium.ts";
import { seenWords } from "./seen_words.ts";
import { joined, wordsOf } from "./words.ts";

/** A scan may have a stamp or a page number as text. */
const MAX_STAMP_LENGTH = 200;
const MIN_SCAN_SHARE = 0.6;
/** With more of its characters unknown, those that seem known are glyph numbers too. */
const MAX_UNKNOWN_SHARE = 0.15;

function isMostlyImage({ pdf, page }: OpenPage): boolean {
  const { api, out } = pdf;
  const isImage = (object: number): boolean => api.FPDFPageObj_GetType(object) === IMAGE_OBJECT;
  let area = 0;
  for (let index = 0, count = api.FPDFPage_CountObjects(page); index < count; index++) {
    const object = api.FPDFPage_GetObject(page, index);
    const isWrapped = api.FPDFPageObj_GetType(object) === FORM_OBJECT && isImage(api.FPDFFormObj_GetObject(object, 0));
    if (!isImage(object) && !isWrapped) continue;
    api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
    const [left, bottom, right, top] = floatsOut(pdf, 4);
    area += (right - left) * (top - bottom);
  }
  return area > MIN_SCAN_SHARE * api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page);
}

/** A page that was cropped, as when a spread is split in two, still holds the text that was cut off. */
function byPageEdges({ pdf, page }: OpenPage, runs: Run[]): { own: Run[]; outside: Run[] } {
  pdf.api.FPDF_GetPageBoundingBox(page, pdf.out);
  const [left, top, right, bottom] = floatsOut(pdf, 4);
  const [own, outside]: Run[][] = [[], []];
  for (const run of runs) {
    const edges = new Frame(run.words[0].angle).turned({ left, top, right, bottom });
    const isAcross = run.right > edges.left && run.left < edges.right;
    (isAcross && run.base > edges.top && run.base - run.size < edges.bottom ? own : outside).push(run);
  }
  return { own, outside };
}

const OUTSIDE = "Outside the page's edges, where no viewer shows it";
const HIDDEN = "Covered or in a hidden layer, so not seen on the page";
const unseenLine = (why: string, runs: Run[]): string => `${why}: ${oneLine(pageText(runs).toWellFormed(), Infinity)}`;

/** Beside a picture, the fields that are listed are those that it may not show; else, those with no label. */
export function textOf(open: OpenPage, number: number, { drawing, titled }: PagesWanted): ExtractedPage {
  const { pdf, page } = open;
  const { api, document } = pdf;
  const label = pdf.text((buffer, size) => api.FPDF_GetPageLabel(document, number - 1, buffer, size)).trim();
  // A picture itself shows what is struck or hidden.
  const { seen, hidden } = drawing
    ? { seen: joined(open, wordsOf(open)), hidden: [] }
    : seenWords(open, () => isMostlyImage(open));
  const { own, outside } = byPageEdges(open, runsOf(seen));
  const { fields, lines } = annotationsOf(open);
  const { runs, unlabelled } = withFields(own, fields);
  const listed = drawing ? fields.filter(({ mayBeUnseen }) => mayBeUnseen) : unlabelled;
  const text = pageText(runs).toWellFormed();
  const garbled = (text.match(/\ufffd/g)?.length ?? 0) > MAX_UNKNOWN_SHARE * text.length;
  if (outside.length && !drawing) lines.push(unseenLine(OUTSIDE, outside));
  if (hidden.length) lines.push(unseenLine(HIDDEN, runsOf(hidden)));
  return {
    page: number,
    label: label === `${number}` ? undefined : label,
    text: garbled ? text.replace(/\ufffd[\ufffd ]*/g, "\ufffd") : text,
    garbled,
    title: titled && !garbled ? pageTitle(own) : undefined,
    annotations: [...listed.map(fieldLine), ...lines].join("\n"),
    scanned: seen.length || hidden.length
      ? text.length < MAX_STAMP_LENGTH && isMostlyImage(open)
      : api.FPDFPage_CountObjects(page) > 0,
  };
}
