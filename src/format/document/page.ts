// One page of a document.
import { limitsTooSmall } from "../../base/failures.ts";
import { isRanged } from "../../base/input.ts";
import { count, quote } from "../../base/quote.ts";
import * as notices from "../../paging/notices.ts";
import { noticeOf, type Outcome, type Reading } from "../reading.ts";
import { fitting, fittingLength, gatePictures, lengthOf, outcomeOf, pictureIn, spanOf } from "./fitting.ts";
import { isLine, isSection, type Item, type Items } from "./items.ts";
import { type Conversion, intentOf, placeAt, startItems } from "./start.ts";
import { readTail } from "./tail.ts";

/** The next items, until they are sure to overflow a page or reach a limit, and the one after them. */
async function gather(
  { input, settings, budget, gate }: Reading,
  items: Items,
): Promise<{ page: Item[]; after?: Item }> {
  const limit = input.limit ?? settings.limits.maxLines;
  const page: Item[] = [];
  let [length, lines, pictures] = [0, 0, 0];
  for (let item; (item = await items.next()); page.push(item)) {
    if (isLine(item)) lines++;
    if (gate && pictureIn(item)) pictures++;
    const isPastLimit = lines > limit || (lines === limit && isSection(item));
    if (length > budget.maxBytes || isPastLimit || pictures > budget.maxPictures) return { page, after: item };
    length += lengthOf(item);
  }
  return { page };
}

function whyEmpty({ lastPage }: Items): string {
  return notices.reminder(
    lastPage ? `The file has ${count(lastPage, "page")}, so pages is past its end.` : "There is no content to show.",
  );
}

async function forwards(
  reading: Reading,
  conversion: Conversion,
  items: Items,
  intent: "overview" | "range",
): Promise<Outcome> {
  const { cursor, resume, settings } = reading;
  const { page, after } = await gather(reading, items);
  function totalAt(item: Item | undefined): number | null {
    // A file may state too few.
    if (item?.section?.rows !== undefined && item.section.rows >= item.line) return item.section.rows;
    return !after && item?.part === page.at(-1)?.part ? items.lastLine : null;
  }
  function noticeAt(shown: number, cut = false): string | undefined {
    const next = cut ? page[0] : page[shown] ?? after;
    if (!next) return noticeOf(reading, !page.length && !resume && whyEmpty(items));
    const span = spanOf(page.slice(0, shown), totalAt(page[shown - 1]), cut);
    const part = next.part !== undefined && `The rest starts in part ${quote(next.part, 200)}.`;
    const hint = settings.extended && intent === "overview" && !resume &&
      `To go straight to something, use find or view "outline".`;
    return noticeOf(reading, hint, part, notices.moreRemains(span, cursor));
  }

  let shown = await fitting(reading, page, noticeAt);
  if (shown === 0 && page.length > 0) {
    const [first] = page;
    if (!isLine(first)) throw limitsTooSmall();
    const notice = noticeAt(1, true);
    const length = await fittingLength(reading, first, notice, "start");
    const rest = { ...first, content: first.content.slice(length), shown: (first.shown ?? 0) + length };
    items.putBack([rest, ...page.slice(1), ...after ? [after] : []]);
    const start = { ...first, content: first.content.slice(0, length) };
    return {
      ...outcomeOf(reading, conversion, [start], new Map(), { totalLines: totalAt(first), notice }),
      next: placeAt(conversion, rest, intent),
    };
  }

  const { pictures, affordable } = await gatePictures(reading, page.slice(0, shown));
  if (affordable < shown) shown = await fitting(reading, page.slice(0, affordable), noticeAt);
  const rest = [...page.slice(shown), ...after ? [after] : []];
  if (shown === 0 && rest.length > 0 && reading.budget.maxMediaBytes === settings.limits.maxMediaBytes) {
    throw limitsTooSmall();
  }
  items.putBack(rest);
  const facts = { totalLines: totalAt(page[shown - 1]), notice: noticeAt(shown) };
  return {
    ...outcomeOf(reading, conversion, page.slice(0, shown), pictures, facts),
    next: rest[0] && placeAt(conversion, rest[0], intent),
  };
}

export async function readDocument(reading: Reading, conversion: Conversion): Promise<Outcome> {
  const { input } = reading;
  if (input.view === "text") reading = { ...reading, gate: undefined };
  if (input.tail) return readTail(reading, conversion, Math.min(input.tail, input.limit ?? Infinity));
  const intent = intentOf(reading, isRanged(input) || input.pages ? "range" : "overview") as "overview" | "range";
  const items = await startItems(reading, conversion, intent);
  if (typeof items !== "number") return forwards(reading, conversion, items, intent);
  const notice = noticeOf(
    reading,
    notices.reminder(`It has ${count(items, "line")}, so offset ${input.offset} is past its end.`),
  );
  return outcomeOf(reading, conversion, [], new Map(), { totalLines: items, notice });
}
