// Places in a notebook, and what a cursor keeps of one.
import * as v from "../../base/schema.ts";
import { placeOf, type Reading, type Resume } from "../../format/reading.ts";
import { type Charset, charsetRecord } from "../../paging/charset.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import type { Place } from "../../state/records.ts";
import type { Cell } from "./cells.ts";
import { fold, type Folded } from "./fold.ts";
import type { Notebook } from "./load.ts";

/** A cell from 1, one of its parts, and an offset in that part's text. */
export interface Spot {
  cell: number;
  part: number;
  char: number;
  /** The cell is shown folded, so `char` counts in the folded text. */
  folded: boolean;
}

/** Release 0.1 folded nothing, and stored no `folded`. */
const PLACE = v.object({
  anchor: v.string(),
  part: v.natural,
  char: v.natural,
  folded: v.optional(v.boolean()),
  charset: charsetRecord,
});
const ANCHOR_CHARS = 256;

export const isInside = ({ part, char }: Spot): boolean => part > 0 || char > 0;

/** A cell that is asked for by itself is shown whole. */
export function startOfCell({ settings, input }: Reading, cell: number): Spot {
  return { cell, part: 0, char: 0, folded: settings.extended && input.limit !== 1 };
}

export function textAt({ lines }: Reading, { parts, head }: Cell, spot: Spot): Folded {
  const part = parts[spot.part];
  if (!spot.folded) return { text: part.text, kinds: [], lacksMiddle: false };
  return part.folded ??= fold(part.text, part.kind === "output" || head.flaw !== undefined, lines);
}

/** Sources only, and the text just before a cut, so that a walk survives the notebook being saved or added to. */
async function anchorOf(reading: Reading, notebook: Notebook, spot: Spot): Promise<string | undefined> {
  const { lines } = reading;
  const cell = spot.cell <= notebook.cellCount ? await notebook.cell(spot.cell) : undefined;
  const text = cell?.parts[spot.part] && textAt(reading, cell, spot).text;
  if (text === undefined || spot.char > text.length) return undefined;
  const covered = [text.slice(Math.max(0, spot.char - ANCHOR_CHARS), spot.char)];
  for (const index of [1, Math.max(1, spot.cell - 1), spot.cell]) {
    covered.push((await notebook.cell(index)).parts[0].text.slice(0, ANCHOR_CHARS));
  }
  return lines.hashText(JSON.stringify(covered));
}

/** `spot` must be in the notebook. */
export async function placeAt(reading: Reading, notebook: Notebook, spot: Spot): Promise<Place> {
  const { cell: offset, part, char, folded } = spot;
  const anchor = await anchorOf(reading, notebook, spot);
  return { format: "notebook", offset, inside: isInside(spot), anchor, part, char, folded, charset: notebook.charset };
}

export async function charsetOf({ resume, probe }: Reading): Promise<Charset> {
  return resume ? placeOf(resume, PLACE).charset : (await probe.charset())!;
}

/** Where a cursor points. A cell that was begun goes on as it began, folded or whole. */
export async function resumedSpot(reading: Reading, notebook: Notebook, resume: Resume): Promise<Spot> {
  const { offset: cell, part, char, folded = false, anchor } = placeOf(resume, PLACE);
  const spot = { cell, part, char, folded };
  if (await anchorOf(reading, notebook, spot) !== anchor) throw changedSinceCursor(resume);
  return isInside(spot) ? spot : startOfCell(reading, cell);
}
