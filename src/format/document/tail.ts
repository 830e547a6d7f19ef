// The last lines of a document. The page always ends where the document does.
import { quote } from "../../base/quote.ts";
import { earlierDoNotFit } from "../../paging/notices.ts";
import { noticeOf, type Outcome, type Reading } from "../reading.ts";
import { fitting, fittingLength, gatePictures, lengthOf, outcomeOf, pictureIn, spanOf } from "./fitting.ts";
import { isLine, type Item, type Items } from "./items.ts";
import { type Conversion, convertFor } from "./start.ts";

/** The items from the last `wanted` lines on, or as many of them as could fit a page. */
async function lastItems(
  { budget, gate }: Reading,
  items: Items,
  wanted: number,
): Promise<{ page: Item[]; isShort: boolean }> {
  let page: Item[] = [];
  let [start, length, lines, pictures, total] = [0, 0, 0, 0, 0];
  for (let item; (item = await items.next());) {
    page.push(item);
    length += lengthOf(item);
    if (isLine(item)) [lines, total] = [lines + 1, total + 1];
    if (gate && pictureIn(item)) pictures++;
    const isBefore = (first: Item): boolean => lines > wanted || (lines === wanted && total > wanted && !isLine(first));
    while (isBefore(page[start]) || pictures > budget.maxPictures || length - lengthOf(page[start]) > budget.maxBytes) {
      const dropped = page[start++];
      length -= lengthOf(dropped);
      if (isLine(dropped)) lines--;
      if (gate && pictureIn(dropped)) pictures--;
    }
    if (start > page.length / 2) [page, start] = [page.slice(start), 0];
  }
  return { page: page.slice(start), isShort: lines < Math.min(wanted, total) };
}

export async function readTail(reading: Reading, conversion: Conversion, tail: number): Promise<Outcome> {
  let { page, isShort } = await lastItems(reading, convertFor(reading, conversion, { intent: "range", tail }), tail);
  const totalLines = page.at(-1)?.line ?? 0;
  function noticeFor(cut = false): string | undefined {
    if (!isShort) return noticeOf(reading);
    const lines = page.filter(isLine);
    // Numbers start afresh in each part, so the offset counts back from the first line that is shown, in its part.
    const { part, line = 0 } = lines[0] ?? page[0] ?? {};
    const where = part !== undefined && `This starts in part ${quote(part, 200)}.`;
    const offset = Math.max(1, line - (tail - lines.length));
    return noticeOf(reading, where, earlierDoNotFit(spanOf(page, totalLines, cut), offset));
  }
  function drop(count: number): void {
    page = page.slice(count);
    isShort ||= count > 0;
  }

  const { pictures, affordable } = await gatePictures(reading, page.toReversed());
  drop(page.length - affordable);
  for (let fits; (fits = await fitting(reading, page, () => noticeFor())) < page.length;) {
    const last = page.at(-1)!;
    if (page.length === 1 && isLine(last)) {
      isShort = true;
      const length = await fittingLength(reading, last, noticeFor(true), "end");
      const end = { ...last, content: last.content.slice(last.content.length - length) };
      return outcomeOf(reading, conversion, [end], pictures, { totalLines, notice: noticeFor(true) });
    }
    // The first items may be longer than those that overflow, so only some go at a time.
    drop(Math.ceil((page.length - fits) / 4));
  }
  return outcomeOf(reading, conversion, page, pictures, { totalLines, notice: noticeFor() });
}
