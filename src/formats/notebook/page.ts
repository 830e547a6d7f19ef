// Fills one page with cells, from a given spot.
import { limitsTooSmall } from "../../base/failures.ts";
import type { NotebookCell } from "../../base/notebook_results.ts";
import type { Picture } from "../../base/results.ts";
import { noticeOf, type Reading } from "../../format/reading.ts";
import { cellHeading, partHeading, withNote } from "../../paging/layout/cells.ts";
import { cutSections, type Section, type SectionCut, sectionsBefore } from "../../paging/sections.ts";
import type { Cell, EmbeddedPicture } from "./cells.ts";
import type { Folded } from "./fold.ts";
import type { Notebook } from "./load.ts";
import { isInside, type Spot, startOfCell, textAt } from "./spots.ts";
import * as wording from "./wording.ts";

/** A part as it goes on the page. */
export interface Placed extends Section {
  cell: Cell;
  from: Spot;
  /** All that is shown of the part, on this page and on others. */
  shown: Folded;
  note?: string;
  picture?: EmbeddedPicture;
  image?: Picture;
}

/** What a page is made from. */
export interface PagePlan {
  reading: Reading;
  notebook: Notebook;
  lastCell: number;
  /** What the notice says of a page from `start` up to `next`. */
  rangeNotice(start: Spot, next: Spot): string | false;
}

export interface CellPage {
  placed: Placed[];
  next: Spot;
  notice?: string;
}

/** The parts from `start` on, until they are sure to overflow a page, and the spot after them. */
export async function gather(plan: PagePlan, start: Spot): Promise<{ placed: Placed[]; after: Spot }> {
  const { reading, notebook, lastCell } = plan;
  const { budget, gate, source } = reading;
  const placed: Placed[] = [];
  let [length, pictures, at] = [0, 0, start];
  while (at.cell <= lastCell && length <= budget.maxBytes) {
    await source.pace();
    const cell = await notebook.cell(at.cell);
    const part = cell.parts[at.part];
    const picture = gate && part.picture;
    if (picture && ++pictures > budget.maxPictures) break;

    // A picture is decoded only once it is known to be on the page; until then its longest note stands in.
    const note = part.picture ? (picture ? wording.damagedPicture() : wording.hiddenPicture()) : part.note;
    const continued = at === start && isInside(at) || undefined;
    const heading = [
      (part.kind === "source" || continued) && cellHeading({ ...cell.head, continued }, notebook.language),
      part.kind !== "source" && withNote(partHeading(part.kind, part.label), note),
    ].filter(Boolean).join("\n");
    const shown = textAt(reading, cell, at);
    const text = shown.text.slice(at.char, at.char + budget.maxBytes + 1);
    placed.push({ heading, text, group: at.cell, picture, note, cell, from: at, shown });
    length += heading.length + text.length + 1;
    at = at.part + 1 < cell.parts.length ? { ...at, part: at.part + 1, char: 0 } : startOfCell(reading, at.cell + 1);
  }
  return { placed, after: at };
}

export function noticeFor(
  { reading, rangeNotice }: PagePlan,
  start: Spot,
  placed: Placed[],
  next: Spot,
): string | undefined {
  const folds = placed.map(({ from, shown }) => ({ cell: from.cell, ...shown }));
  return noticeOf(reading, wording.foldedCells(folds), rangeNotice(start, next));
}

/** Decodes the pictures of `placed`, a few at a time. Returns how many parts come before the media budget ends. */
async function decodePictures(reading: Reading, placed: Placed[]): Promise<number> {
  const waiting = placed.filter((part) => part.picture);
  for (let used = 0; waiting.length;) {
    const { showPicture } = await import("./pictures.ts");
    const batch = waiting.splice(0, reading.jobs.width);
    await Promise.all(batch.map(async (part) => Object.assign(part, await showPicture(reading, part.picture!))));
    for (const part of batch) {
      used += part.image?.base64.length ?? 0;
      if (used > reading.budget.maxMediaBytes) return placed.indexOf(part);
    }
  }
  return placed.length;
}

export async function pageFrom(plan: PagePlan, start: Spot): Promise<CellPage> {
  const { placed, after } = await gather(plan, start);
  const spotAt = ({ section, char }: SectionCut): Spot =>
    section < placed.length ? { ...placed[section].from, char: placed[section].from.char + char } : after;
  const noticeAt = (end: SectionCut): string | undefined =>
    noticeFor(plan, start, sectionsBefore(placed, end), spotAt(end));

  const { budget } = plan.reading;
  let end = await cutSections(budget, placed, noticeAt);
  const affordable = await decodePictures(plan.reading, placed.slice(0, end.section));
  if (affordable < end.section) end = await cutSections(budget, placed.slice(0, affordable), noticeAt);
  if (!end.section && !end.char) throw limitsTooSmall();
  return { placed: sectionsBefore(placed, end), next: spotAt(end), notice: noticeAt(end) };
}

export function cellsOf(placed: Placed[]): NotebookCell[] {
  const cells: NotebookCell[] = [];
  for (const { cell: { head, parts }, from, text, note, image } of placed) {
    if (cells.at(-1)?.index !== from.cell) {
      cells.push({ ...head, ...isInside(from) && { continued: true }, source: "", outputs: [], attachments: [] });
    }
    const cell = cells.at(-1)!;
    const { kind, label } = parts[from.part];
    const content = { ...note ? { text: note, isNote: true as const } : !image && { text }, ...image && { image } };
    if (kind === "source") cell.source = text;
    else if (kind === "output") cell.outputs.push({ outputType: label, ...content });
    else cell.attachments.push({ name: label, ...content });
  }
  return cells;
}
