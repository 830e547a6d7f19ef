// Makes a reader of a converter: paging, `find` and the outline all come from the pieces that it yields.
import type { OutlineEntry } from "../../base/results.ts";
import type { Passage } from "../../paging/find/passage.ts";
import { placesOf } from "../../paging/numbered.ts";
import type { Converter } from "../define.ts";
import type { FormatTraits, Reader } from "../format.ts";
import type { Reading } from "../reading.ts";
import { isLine, isSection, type LineItem } from "./items.ts";
import { headingAbove } from "./layout.ts";
import { readDocument } from "./page.ts";
import { type Conversion, convertFor, placeAt, startItems } from "./start.ts";

const PASSAGE_LINES = 256;
/** Emphasis, escapes, a link's brackets and address, and inline tags. */
const MARKUP =
  /\*+|~~|`|\\(?=[^\w\s])|\[(?=[^[\]\n]{1,200}\]\()|\]\([^()\s]{0,500}\)|<\/?(?:ins|del|sub|sup|hidden)\b[^<>\n]{0,200}>/g;
const HEADING = /^(#{1,9}) +(.+)/;

function passageOf(reading: Reading, conversion: Conversion, lines: LineItem[]): Passage {
  const [first] = lines;
  const { section, part } = first;
  return {
    text: lines.map(({ content }) => content).join("\n"),
    numbers: lines.map(({ line }) => line),
    markup: MARKUP,
    within: { ...section?.page && { page: section.page }, ...part !== undefined && { part } },
    // The header row is above every match of a sheet, which is how its columns are told.
    heading: headingAbove({ ...first, line: Infinity }, "", placesOf(reading.settings)),
    place: () => placeAt(conversion, first, "find"),
  };
}

async function* passagesOf(reading: Reading, conversion: Conversion): AsyncGenerator<Passage> {
  const items = await startItems(reading, conversion, "find");
  if (typeof items === "number") return;
  let lines: LineItem[] = [];
  for (let item; (item = await items.next());) {
    if (!isLine(item)) continue;
    if (lines.length === PASSAGE_LINES || (lines.length > 0 && item.section !== lines[0].section)) {
      yield passageOf(reading, conversion, lines);
      lines = [];
    }
    lines.push(item);
  }
  if (lines.length) yield passageOf(reading, conversion, lines);
}

/** The sections if there are any, and else the Markdown headings. */
async function outlineOf(reading: Reading, conversion: Conversion): Promise<OutlineEntry[]> {
  const items = convertFor(reading, conversion, { intent: "outline" });
  const [sections, headings]: OutlineEntry[][] = [[], []];
  /** The headings that the current line is under, with their levels. */
  let open: { entry: OutlineEntry; level: number }[] = [];
  let isFenced = false;
  for (let item; (item = await items.next());) {
    if (isSection(item)) {
      const { section: title, page, part, rows = 0 } = item.section!;
      const range = page
        ? { unit: "page" as const, first: page, last: page }
        : { part, first: item.line + 1, last: rows };
      sections.push({ title, depth: 0, ...range });
      if (page) open = [];
    }
    if (!isLine(item)) continue;
    if (/^(```|~~~)/.test(item.content)) isFenced = !isFenced;
    const [, hashes, title] = !isFenced && HEADING.exec(item.content) || [];
    const section = sections.at(-1);
    if (section?.unit === "page" && title && !section.title.includes(title) && !open.length) {
      section.title += `: ${title}`;
    }
    if (section && !section.unit) section.last = Math.max(section.last, item.line);
    if (title) {
      open = open.filter(({ level }) => level < hashes.length);
      headings.push({ title, depth: open.length, first: item.line, last: item.line });
      open.push({ entry: headings.at(-1)!, level: hashes.length });
    }
    for (const { entry } of open) entry.last = item.line;
  }
  return sections.some(({ unit, part }) => unit || part !== undefined) || !headings.length ? sections : headings;
}

export function documentReader(traits: FormatTraits, converter: Converter): Reader {
  const { members, unwrap, convert } = converter;
  if (!convert && !unwrap) throw new TypeError(`The format ${traits.name} has no convert.`);
  const conversion = { traits, convert: convert?.bind(converter)! };
  return {
    members: members?.bind(converter),
    unwrap: unwrap?.bind(converter),
    read: (reading) => readDocument(reading, conversion),
    passages: (reading) => passagesOf(reading, conversion),
    outline: (reading) => outlineOf(reading, conversion),
  };
}
