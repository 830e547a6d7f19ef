import type { OutlineEntry } from "../../base/results.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import type { Needle, Passage } from "../../paging/find/passage.ts";
import * as notices from "../../paging/notices.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import { readText } from "../text/read.ts";
import { loadNotebook, type Notebook } from "./load.ts";
import { type CellPage, cellsOf, pageFrom } from "./page.ts";
import { NotANotebook } from "./skeleton.ts";
import { charsetOf, isInside, placeAt, resumedSpot, type Spot, startOfCell } from "./spots.ts";
import * as wording from "./wording.ts";

/** The notebook, or why the file is not one. */
async function open(reading: Reading): Promise<Notebook | NotANotebook> {
  const charset = await charsetOf(reading);
  try {
    const notebook = await loadNotebook(reading, charset);
    if (charset.guessed) reading.notices.add(notices.guessedEncoding(charset.name, reading.settings.extended));
    return notebook;
  } catch (error) {
    if (!(error instanceof NotANotebook)) throw error;
    if (reading.resume) throw changedSinceCursor(reading.resume);
    return error;
  }
}

function readForward(reading: Reading, notebook: Notebook, start: Spot): Promise<CellPage> {
  const total = notebook.cellCount;
  const lastCell = Math.min(total, start.cell + (reading.input.limit ?? Infinity) - 1);
  function rangeNotice({ cell: first }: Spot, next: Spot): string | false {
    const cut = isInside(next);
    const last = next.cell - (cut ? 0 : 1);
    return next.cell <= total && notices.moreRemains({ unit: "cell", first, last, total, cut }, reading.cursor);
  }
  return pageFrom({ reading, notebook, lastCell, rangeNotice }, start);
}

async function readTail(reading: Reading, notebook: Notebook, count: number): Promise<CellPage> {
  const total = notebook.cellCount;
  const wanted = Math.max(1, total - count + 1);
  function rangeNotice(start: Spot): string | false {
    const shown = { unit: "cell" as const, first: start.cell, last: total, total, cut: isInside(start) };
    return (shown.cut || start.cell > wanted) && notices.earlierDoNotFit(shown, wanted);
  }
  return (await import("./tail.ts")).tailPage({ reading, notebook, lastCell: total, rangeNotice }, wanted);
}

async function firstSpot(reading: Reading, notebook: Notebook): Promise<Spot> {
  const { resume, input } = reading;
  return resume ? await resumedSpot(reading, notebook, resume) : startOfCell(reading, Math.max(1, input.offset ?? 1));
}

export async function read(reading: Reading): Promise<Outcome> {
  const { source, input, settings, lines } = reading;
  const notebook = await open(reading);
  if (notebook instanceof NotANotebook) {
    reading.notices.add(wording.shownAsText(notebook.why));
    return readText(reading);
  }
  const { cellCount: totalCells, language } = notebook;
  const common = { type: "notebook" as const, filePath: source.name, totalCells, language };
  const start = await firstSpot(reading, notebook);
  if (start.cell > totalCells) {
    const why = totalCells ? notices.pastTheEnd("cell", start.cell, totalCells) : wording.emptyNotebook();
    return { result: { ...common, cells: [], notice: noticeOf(reading, why) } };
  }

  const count = input.tail && Math.min(input.tail, input.limit ?? Infinity);
  const page = await (count ? readTail(reading, notebook, count) : readForward(reading, notebook, start));
  const cells = cellsOf(page.placed);
  const next = page.next.cell <= totalCells ? await placeAt(reading, notebook, page.next) : undefined;
  notebook.keep(next?.offset);
  const result = { ...common, cells, notice: page.notice };
  if (!settings.dedupe) return { result, next };

  // A change in what was folded is a change too.
  const folded = page.placed.filter(({ shown }) => shown.lacksMiddle || shown.kinds.length);
  const hidden = folded.map(({ cell, from }) => lines.hashText(cell.parts[from.part].text));
  const digest = lines.hashText(JSON.stringify(cells) + hidden.join());
  return { result, next, repeat: { range: `cells ${cells[0].index} ${cells.length}`, digest } };
}

export async function* passages(reading: Reading, needle: Needle): AsyncGenerator<Passage> {
  const notebook = await open(reading);
  if (notebook instanceof NotANotebook) {
    reading.notices.add(wording.shownAsText(notebook.why));
    yield* (await import("../text/passages.ts")).passagesOf(reading, needle);
  } else {
    yield* (await import("./passages.ts")).passagesFrom(reading, notebook, await firstSpot(reading, notebook));
  }
}

export async function outline(reading: Reading): Promise<OutlineEntry[]> {
  // The cursor of an outline is the core's, and holds no place of ours.
  const notebook = await open({ ...reading, resume: undefined });
  if (notebook instanceof NotANotebook) throw wording.noOutline(notebook.why);
  return (await import("./outline.ts")).entriesOf(reading, notebook);
}
