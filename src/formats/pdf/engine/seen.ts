// PDFium does not say whether an object is covered or in a layer that is off, so the page is drawn with and without it.
import { asBuffer } from "../../../base/bytes.ts";
import type { Box } from "../layout/frame.ts";
import { withPixels } from "./draw.ts";
import { INVISIBLE_TEXT, type Shape } from "./objects.ts";
import type { OpenPage } from "./open_page.ts";

/** The box is drawn to fill a square of this many pixels. */
const SIDE = 16;
/** The page is taken to be this wide and high, to place the box on it in whole numbers. */
const GRID = 100_000;

/** A box that is too small to draw tells nothing, and counts as changed. */
function changesBox(open: OpenPage, object: number, { left, top, right, bottom }: Box): boolean {
  const { pdf: { api, out, results }, page } = open;
  const [[x0, y0], [x1, y1]] = [[left, top], [right, bottom]].map(([x, y]) => {
    api.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, y, out, out + 4);
    return [0, 4].map((at) => results().getInt32(at, true));
  });
  const [across, down] = [SIDE / Math.abs(x1 - x0), SIDE / Math.abs(y1 - y0)];
  if (across > 1 || down > 1) return true;
  const placement = [-Math.min(x0, x1) * across, -Math.min(y0, y1) * down, GRID * across, GRID * down, 0];
  const [without, whole] = [0, 1].map((isActive) => {
    api.FPDFPageObj_SetIsActive(object, isActive);
    return withPixels(open, { width: SIDE, height: SIDE }, placement.map(Math.round), (pixels) => pixels.slice());
  });
  return !asBuffer(whole).equals(without);
}

export const isShapeSeen = (open: OpenPage, shape: Shape): boolean => changesBox(open, shape.object, shape);

export function isCharacterSeen(open: OpenPage, index: number): boolean {
  const { pdf: { api, out, results }, textPage } = open;
  const object = api.FPDFText_GetTextObject(textPage, index);
  if (!object || api.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_TEXT) return true;
  api.FPDFText_GetCharBox(textPage, index, out, out + 8, out + 16, out + 24);
  const [left, right, bottom, top] = [0, 8, 16, 24].map((at) => results().getFloat64(at, true));
  return changesBox(open, object, { left, top, right, bottom });
}
