import * as z from "../../base/zod.ts";
import { natural } from "../../state/records.ts";
import * as wording from "./wording.ts";
import { noticeOf, type Outcome, placeOf, type Reading } from "../../format/reading.ts";
import type { NotebookCell } from "../../base/notebook_results.ts";
import type { Picture } from "../../base/results.ts";
import { cutSections, type Section, type SectionCut, sectionsBefore } from "../../paging/sections.ts";
import * as failures from "../../state/failures.ts";
import { attachmentHeading, cellHeading, outputHeading } from "../../paging/layout/cells.ts";
import * as notices from "../../paging/notices.ts";
import { type Charset, charsetRecord } from "../../paging/charset.ts";
import { readText } from "../text/read.ts";
import type { Cell, EmbeddedPicture } from "./cells.ts";
import { loadNotebook, type Notebook } from "./load.ts";
import { NotANotebook } from "./outline.ts";

/** A place in a notebook: a cell from 1, one of its parts, and an offset in that part's text. */
interface Spot {
  cell: number;
  part: number;
  char: number;
}

/** A part as it goes on the page. */
interface Placed extends Section {
  cell: Cell;
  from: Spot;
  picture?: EmbeddedPicture;
  image?: Picture;
}

const PLACE = z.object({ anchor: z.string(), part: natural, char: natural, charset: charsetRecord });
const ANCHOR_CHARS = 256;
const isInside = ({ part, char }: Spot): boolean => part > 0 || char > 0;

/** Sources only, and the text just before a cut, so that a walk survives the notebook being saved or added to. */
async function anchorOf(
  { lines }: Reading,
  notebook: Notebook,
  { cell, part, char }: Spot,
): Promise<string | undefined> {
  const text = cell <= notebook.cellCount ? (await notebook.cell(cell)).parts[part]?.text : undefined;
  if (text === undefined || char > text.length) return undefined;
  const covered = [text.slice(Math.max(0, char - ANCHOR_CHARS), char)];
  for (const index of [1, Math.max(1, cell - 1), cell]) {
    covered.push((await notebook.cell(index)).parts[0].text.slice(0, ANCHOR_CHARS));
  }
  return lines.hashText(JSON.stringify(covered));
}

/** The parts from `start` on, until they are sure to overflow a page, and the spot after them. */
async function gather(
  reading: Reading,
  notebook: Notebook,
  start: Spot,
  lastCell: number,
): Promise<{ placed: Placed[]; after: Spot }> {
  const { budget, gate } = reading;
  const placed: Placed[] = [];
  let [length, pictures, at] = [0, 0, start];
  while (at.cell <= lastCell && length <= budget.maxBytes) {
    const cell = await notebook.cell(at.cell);
    const { head, parts } = cell;
    const { kind, label, text, picture: embedded } = parts[at.part];
    const picture = gate ? embedded : undefined;
    if (picture && ++pictures > budget.maxPictures) break;

    const continued = at === start && isInside(at) || undefined;
    const heading = [
      (kind === "source" || continued) && cellHeading({ ...head, continued }, notebook.language),
      kind !== "source" && (kind === "output" ? outputHeading : attachmentHeading)(label),
    ].filter(Boolean).join("\n");
    // A picture is decoded only once it is known to be on the page; until then its longest note stands in.
    const note = embedded && (picture ? wording.damagedPicture() : wording.hiddenPicture());
    const shown = (note ?? text).slice(at.char, at.char + budget.maxBytes + 1);
    placed.push({ heading, text: shown, group: at.cell, picture, cell, from: at });
    length += heading.length + shown.length + 1;
    at = at.part + 1 < parts.length ? { ...at, part: at.part + 1, char: 0 } : { cell: at.cell + 1, part: 0, char: 0 };
  }
  return { placed, after: at };
}

/** Decodes the pictures of `placed`, a few at a time. Returns how many parts come before the media budget ends. */
async function decodePictures(reading: Reading, placed: Placed[]): Promise<number> {
  const waiting = placed.filter((part) => part.picture);
  const { showPicture } = waiting.length ? await import("./pictures.ts") : {} as never;
  for (let used = 0; waiting.length;) {
    const batch = waiting.splice(0, reading.jobs.width);
    await Promise.all(batch.map(async (part) => Object.assign(part, await showPicture(reading, part.picture!))));
    for (const part of batch) {
      used += part.image?.base64.length ?? 0;
      if (used > reading.budget.maxMediaBytes) return placed.indexOf(part);
    }
  }
  return placed.length;
}

function cellsOf(placed: Placed[]): NotebookCell[] {
  const cells: NotebookCell[] = [];
  for (const { cell: { head, parts }, from, text, image } of placed) {
    if (cells.at(-1)?.index !== from.cell) {
      cells.push({ ...head, ...isInside(from) && { continued: true }, source: "", outputs: [], attachments: [] });
    }
    const cell = cells.at(-1)!;
    const { kind, label } = parts[from.part];
    const content = { ...(text || !image) && { text }, ...image && { image } };
    if (kind === "source") cell.source = text;
    else if (kind === "output") cell.outputs.push({ outputType: label, ...content });
    else cell.attachments.push({ name: label, ...content });
  }
  return cells;
}

async function readCells(reading: Reading, notebook: Notebook, start: Spot, charset: Charset): Promise<Outcome> {
  const { source, input, budget, lines, settings, cursor } = reading;
  const { cellCount: totalCells, language } = notebook;
  const lastCell = Math.min(totalCells, start.cell + (input.limit ?? Infinity) - 1);
  const { placed, after } = await gather(reading, notebook, start, lastCell);

  const spotAt = ({ section, char }: SectionCut): Spot =>
    section < placed.length ? { ...placed[section].from, char: placed[section].from.char + char } : after;
  function noticeAt(end: SectionCut): string | undefined {
    const next = spotAt(end);
    const cut = isInside(next);
    const shown = { unit: "cell" as const, first: start.cell, last: next.cell - (cut ? 0 : 1), total: totalCells, cut };
    return noticeOf(
      reading,
      charset.guessed && notices.guessedEncoding(charset.name, settings.extended),
      next.cell <= totalCells && notices.moreRemains(shown, cursor),
    );
  }

  let end = await cutSections(budget, placed, noticeAt);
  const affordable = await decodePictures(reading, placed.slice(0, end.section));
  if (affordable < end.section) end = await cutSections(budget, placed.slice(0, affordable), noticeAt);

  const cells = cellsOf(sectionsBefore(placed, end));
  const next = spotAt(end);
  const { cell: offset, part, char } = next;
  const anchor = await anchorOf(reading, notebook, next);
  return {
    result: { type: "notebook", filePath: source.name, totalCells, language, cells, notice: noticeAt(end) },
    repeat: settings.dedupe
      ? { range: `cells ${start.cell} ${cells.length}`, digest: lines.hashText(JSON.stringify(cells)) }
      : undefined,
    next: anchor ? { format: "notebook", offset, inside: isInside(next), anchor, part, char, charset } : undefined,
  };
}

async function readPage(reading: Reading, charset: Charset): Promise<Outcome> {
  const { source, input, resume } = reading;
  const notebook = await loadNotebook(reading, charset);
  const { cellCount: totalCells, language } = notebook;
  let start = { cell: Math.max(1, input.tail ? totalCells - input.tail + 1 : input.offset ?? 1), part: 0, char: 0 };
  if (resume) {
    const place = placeOf(resume, PLACE);
    start = { cell: place.offset, part: place.part, char: place.char };
    if (await anchorOf(reading, notebook, start) !== place.anchor) throw failures.changedSinceCursor(resume);
  }
  if (start.cell > totalCells) {
    const notice = noticeOf(
      reading,
      totalCells ? notices.pastTheEnd("cell", start.cell, totalCells) : wording.emptyNotebook(),
    );
    return { result: { type: "notebook", filePath: source.name, totalCells, language, cells: [], notice } };
  }
  const page = await readCells(reading, notebook, start, charset);
  notebook.keep(page.next?.offset);
  return page;
}

export async function read(reading: Reading): Promise<Outcome> {
  const charset = reading.resume ? placeOf(reading.resume, PLACE).charset : (await reading.probe.charset())!;
  try {
    return await readPage(reading, charset);
  } catch (error) {
    if (!(error instanceof NotANotebook)) throw error;
    // A flaw inside a cell shows only when a page reaches that cell, and the text then starts from the top.
    const { resume, source: { file }, input } = reading;
    if (resume && (resume.version !== file.version || resume.size !== file.size)) {
      throw failures.changedSinceCursor(resume);
    }
    const asText = { ...reading, notices: new Set([...reading.notices, wording.notANotebook(error.why)]) };
    return readText(resume ? { ...asText, resume: undefined, input: { file_path: input.file_path } } : asText);
  }
}
