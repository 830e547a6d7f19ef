// The text that the `ocr` option finds in the file's pages.
import { MAX_PICTURES } from "../../base/limits.ts";
import type { Piece } from "../../format/pieces.ts";
import type { Reading } from "../../format/reading.ts";
import { type Draw, readerOfPieces, recognise, recognisedReader, type TextReader } from "../../format/recognised.ts";
import { between, LAST_PAGE, type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";
import { measureJob, pagesJob } from "./jobs.ts";
import { checkRanges } from "./pages.ts";
import { kindOf } from "./signature.ts";
import { morePages } from "./wording.ts";

export async function recognisedPages(reading: Reading): Promise<TextReader> {
  const { source, jobs, notices, input: { pages, region } } = reading;
  const kind = kindOf(source.head)!;
  const drawer = (page: number): Draw => async (fit) =>
    (await jobs.run(pagesJob, { kind, fit, region, pages: [page] }, source)).pages[0].picture;
  const { pageCount } = await jobs.run(measureJob, { kind }, source);
  const ranges: PageRange[] = pages ? parseRanges(pages) : [[1, LAST_PAGE]];
  if (pages) checkRanges(reading, ranges, pageCount);
  if (pageCount === 1) return recognisedReader(reading, "picture", drawer(1));

  // Recognition is slow, so one call does no more pages than it could show.
  const wanted = pagesOf(between(ranges, 1, pageCount), MAX_PICTURES);
  const rest = between(ranges, wanted.at(-1)! + 1, pageCount);
  if (rest.length) notices.add(morePages(rest, undefined));
  const pieces: Piece[] = [];
  for (const page of wanted) {
    const text = await recognise(reading, JSON.stringify([page, region]), drawer(page));
    const found = text ? "recognised text (OCR), which may have errors" : "no text was recognised (OCR)";
    pieces.push({ section: `Page ${page} of ${pageCount}: ${found}`, page }, ...text ? [text] : []);
  }
  return readerOfPieces("picture", pieces);
}
