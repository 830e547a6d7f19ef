// The text of a document's items. Every line of the file is numbered, so none can pass for one of ours.
import { oneLine, quote } from "../../base/quote.ts";
import { disarmTags } from "../../paging/disarm.ts";
import { numberedLine } from "../../paging/numbered.ts";
import type { PicturePiece, SectionPiece } from "../pieces.ts";
import { isSection, type Item } from "./items.ts";

const MAX_OWN_LINE = 2000;

const bracketed = (text: string): string => `[${disarmTags(oneLine(text, MAX_OWN_LINE))}]`;

/** The longest is the last, which therefore stands in until the picture has been tried. */
export const PICTURE_STATES = { shown: "", hidden: ", not shown", failed: ", not shown: it cannot be decoded" };

export function pictureLine({ alt }: PicturePiece, state: keyof typeof PICTURE_STATES): string {
  return `[Picture${alt?.trim() ? ` ${quote(alt.trim(), 300)}` : ""}${PICTURE_STATES[state]}]`;
}

function sectionLines({ section, columns }: SectionPiece, suffix: string, places: number): string[] {
  return [
    bracketed(section + suffix),
    ...columns ? [`${"".padStart(places > 1 ? places : 0)}\t${disarmTags(oneLine(columns, MAX_OWN_LINE))}`] : [],
  ];
}

/** What a page or a match that starts inside a section needs above it. */
export function headingAbove(item: Item, suffix: string, places: number): string | undefined {
  const { section } = item;
  if (!section || isSection(item)) return undefined;
  const { header } = section;
  const repeated = header && header.row < item.line + Math.sign(item.extra);
  const lines = sectionLines(section, suffix, places);
  if (repeated) lines.push(numberedLine(header.row, disarmTags(oneLine(header.text, MAX_OWN_LINE)), places));
  return lines.join("\n");
}

export function textOf({ content, line }: Item, places: number): string {
  if (typeof content === "string") return numberedLine(line, disarmTags(content).toWellFormed(), places);
  if ("section" in content) return sectionLines(content, "", places).join("\n");
  return "aside" in content ? bracketed(content.aside) : pictureLine(content, "failed");
}
