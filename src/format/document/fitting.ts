// What pages of a document share, whether they are cut at their end or at their start.
import { limitsTooSmall } from "../../base/failures.ts";
import type { DocumentPicture, DocumentResult, Picture } from "../../base/results.ts";
import { utf8 } from "../../base/utf8.ts";
import { fit } from "../../paging/budget.ts";
import type { Span } from "../../paging/notices.ts";
import { placesOf } from "../../paging/numbered.ts";
import { countFitting } from "../../paging/rows.ts";
import type { PicturePiece } from "../pieces.ts";
import type { Outcome, Reading } from "../reading.ts";
import { isLine, type Item, type LineItem } from "./items.ts";
import { headingAbove, pictureLine, textOf } from "./layout.ts";
import type { Conversion } from "./start.ts";

/** Text that is split into blocks may take a few more tokens than the same text joined. */
const TOKENS_PER_SPLIT = 4;

export const pictureIn = ({ content }: Item): PicturePiece | undefined =>
  typeof content === "object" && "picture" in content ? content : undefined;
/** No item's text is shorter than this. */
export const lengthOf = ({ content }: Item): number => typeof content === "string" ? content.length + 3 : 3;

function textsOf({ settings, resume, budget }: Reading, items: Item[]): string[] {
  const places = placesOf(settings);
  // A line longer than a page is cut before it is laid out.
  const texts = items.map((item) =>
    textOf(
      isLine(item) && item.content.length > budget.maxBytes
        ? { ...item, content: item.content.slice(0, budget.maxBytes) }
        : item,
      places,
    )
  );
  const heading = items.length > 0 && headingAbove(items[0], resume ? ", continued" : "", places);
  if (heading) texts[0] = `${heading}\n${texts[0]}`;
  return texts;
}

export function fitting(
  reading: Reading,
  items: Item[],
  noticeAt: (count: number) => string | undefined,
): Promise<number> {
  const { budget } = reading;
  const maxTokens = Math.max(0, budget.maxTokens - TOKENS_PER_SPLIT * items.filter(pictureIn).length);
  return countFitting({ ...budget, maxTokens }, textsOf(reading, items), noticeAt);
}

/** How many characters of a line fit a page by themselves, from its start or up to its end. */
export async function fittingLength(
  reading: Reading,
  item: LineItem,
  notice: string | undefined,
  keep: "start" | "end",
): Promise<number> {
  const { content } = item;
  for (let length = Math.min(content.length - 1, reading.budget.maxBytes); length > 0;) {
    if (/[\udc00-\udfff]/.test(content[keep === "start" ? length : content.length - length])) length--;
    const part = keep === "start" ? content.slice(0, length) : content.slice(content.length - length);
    const body = utf8(textsOf(reading, [{ ...item, content: part }])[0]);
    const fits = await fit(reading.budget, body, notice);
    if (fits === body.length && length > 0) return length;
    length -= Math.ceil((body.length - fits) * Math.min(1, length / utf8(part).length));
  }
  throw limitsTooSmall();
}

/** Gates pictures in order, until the media budget ends. Returns them by item, and how many items come before that. */
export async function gatePictures(
  { gate, budget, jobs }: Reading,
  items: Item[],
): Promise<{ pictures: Map<Item, Picture>; affordable: number }> {
  const pictures = new Map<Item, Picture>();
  const waiting = gate ? items.filter(pictureIn) : [];
  for (let used = 0; waiting.length;) {
    const batch = waiting.splice(0, jobs.width);
    const files: Uint8Array[] = [];
    for (const { picture } of batch.map((item) => pictureIn(item)!)) {
      files.push(typeof picture === "function" ? await picture() : picture);
    }
    const outcomes = await Promise.allSettled(files.map(gate!));
    for (const [at, outcome] of outcomes.entries()) {
      if (outcome.status === "rejected") throw outcome.reason;
      if (!outcome.value) continue;
      used += outcome.value.picture.base64.length;
      if (used > budget.maxMediaBytes) return { pictures, affordable: items.indexOf(batch[at]) };
      pictures.set(batch[at], outcome.value.picture);
    }
  }
  return { pictures, affordable: items.length };
}

export function outcomeOf(
  reading: Reading,
  { traits }: Conversion,
  items: Item[],
  gated: Map<Item, Picture>,
  facts: Pick<DocumentResult, "totalLines" | "notice">,
): Outcome {
  const { source, settings, lines, gate } = reading;
  const pictures: DocumentPicture[] = [];
  let content = "";
  for (const [index, text] of textsOf(reading, items).entries()) {
    const [piece, picture] = [pictureIn(items[index]), gated.get(items[index])];
    const state = picture ? "shown" : gate ? "failed" : "hidden";
    content += (index ? "\n" : "") +
      (piece ? text.slice(0, text.lastIndexOf("\n") + 1) + pictureLine(piece, state) : text);
    if (picture) pictures.push({ ...picture, at: content.length });
  }
  const numbered = items.filter(isLine);
  const [startLine, numLines] = [numbered[0]?.line ?? 1, numbered.length];
  const digest = settings.dedupe && items.length > 0 &&
    lines.hashText(content + pictures.map(({ base64 }) => base64).join());
  return {
    result: {
      type: "document",
      filePath: source.name,
      format: traits.name,
      content,
      startLine,
      numLines,
      ...facts,
      pictures,
    },
    repeat: digest ? { range: `document ${startLine} ${numLines}`, digest } : undefined,
  };
}

export function spanOf(items: Item[], total: number | null, cut: boolean): Span {
  const numbered = items.filter((item) => isLine(item) && item.part === items.at(-1)!.part);
  const last = items.at(-1)?.line ?? 0;
  return { unit: "line", first: numbered[0]?.line ?? last, last, total, cut };
}
