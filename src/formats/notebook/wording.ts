import { ReadError } from "../../base/errors.ts";
import { plain } from "../../base/quote.ts";
import { folded, reminder } from "../../paging/notices.ts";
import type { Folded } from "./fold.ts";
import type { Flaw } from "./skeleton.ts";

export const emptyNotebook = (): string => reminder("The notebook has no cells.");

const REASONS: Record<Flaw, string> = {
  conflict: "it has merge conflict markers",
  syntax: "it is not valid JSON",
  shape: "its JSON has no list of cells",
  encoding: "some of its bytes cannot be decoded",
};

export const shownAsText = (why: Flaw): string => `Shown as text, not as a notebook: ${REASONS[why]}.`;

export const cellFlaw = (why: Flaw): string => `(This cell is shown as the file has it: ${REASONS[why]}.)`;

export function noOutline(why: Flaw): ReadError {
  const message = `The file has no outline, as it is not a notebook: ${REASONS[why]}. Call again without view.`;
  return new ReadError("invalid_document", message);
}

const MAX_CELLS_NAMED = 10;

/** Says what was folded on a page, and names the call that shows it. */
export function foldedCells(parts: (Folded & { cell: number })[]): string {
  const folds = parts.filter(({ kinds, lacksMiddle }) => lacksMiddle || kinds.length);
  const cells = [...new Set(folds.map(({ cell }) => cell))];
  if (!cells.length) return "";
  const named = cells.slice(0, MAX_CELLS_NAMED).join(", ") + (cells.length > MAX_CELLS_NAMED ? " and more" : "");
  return [
    folds.some(({ lacksMiddle }) => lacksMiddle) && "Folded: the middle of long outputs.",
    folded([...new Set(folds.flatMap(({ kinds }) => kinds))], undefined),
    cells.length > 1
      ? `For all of one such cell (${named}), read it alone, as with offset ${cells[0]} and limit 1.`
      : `For all of cell ${named}, read it with offset ${named} and limit 1.`,
  ].filter(Boolean).join(" ");
}

export const htmlPicture = (alt: string): string => alt ? `[picture: ${alt}]` : "[picture]";

export const richOutput = (type: string): string =>
  type.includes("jupyter.widget") ? "(An interactive widget, not shown.)" : `(${plain(type, 80)} output, not shown.)`;

export const damagedPicture = (): string => "(A picture that is damaged or too large to decode, not shown.)";

export const hiddenPicture = (): string => "(A picture, not shown.)";

export const scaledPicture = (scale: number): string => `(Scaled by ${Number(scale.toPrecision(3))}.)`;
