// What a page paints, in order, as far as it bears on how its text looks.
import type { Box } from "../layout/frame.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut, keyAt, type Pdf } from "./pdfium.ts";

export const [TEXT_OBJECT, PATH_OBJECT, IMAGE_OBJECT, FORM_OBJECT] = [1, 2, 3, 5];
/** The render mode of a scan's text layer, which stands for words that the picture shows. */
export const INVISIBLE_TEXT = 3;

/** A simple path, such as a line or a rectangle. */
export interface Shape extends Box {
  object: number;
  /** How many text objects are painted before it. */
  after: number;
}

/** A layer's name, or else the handle of the mark that refers to it. */
export type Layer = string | number;

export interface Painting {
  /** Of each text object, in the order of painting. */
  ranks: Map<number, number>;
  shapes: Shape[];
  /** Of each text object that is in one. */
  layers: Map<number, Layer>;
}

/** Enough for a rectangle with round corners. */
const MAX_SEGMENTS = 20;
/** A page with more is a map or a plot. */
const MAX_SHAPES = 5000;
/** "OC" in UTF-16, which is the name of a mark of optional content. */
const LAYER_MARK = 0x43_00_4f;

function layerOf(pdf: Pdf, object: number): Layer | undefined {
  const { api, out } = pdf;
  for (let index = api.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
    const mark = api.FPDFPageObj_GetMark(object, index);
    api.FPDFPageObjMark_GetName(mark, out + 4, 6, out);
    if (pdf.results().getUint32(0, true) !== 6 || pdf.results().getUint32(4, true) !== LAYER_MARK) continue;
    const name = pdf.text((buffer, size) =>
      api.FPDFPageObjMark_GetParamStringValue(mark, keyAt(pdf, "Name"), buffer, size, out + 8) &&
      pdf.results().getUint32(8, true)
    );
    return name || mark;
  }
}

function transformed({ left, top, right, bottom }: Box, [a, b, c, d, e, f]: number[]): Box {
  const [x, y, width, height] = [(left + right) / 2, (top + bottom) / 2, (right - left) / 2, (top - bottom) / 2];
  const [across, up] = [Math.abs(a * width) + Math.abs(c * height), Math.abs(b * width) + Math.abs(d * height)];
  const [newX, newY] = [a * x + c * y + e, b * x + d * y + f];
  return { left: newX - across, right: newX + across, top: newY + up, bottom: newY - up };
}

export function paintingOf({ pdf, page }: OpenPage): Painting {
  const { api, out } = pdf;
  const painting: Painting = { ranks: new Map(), shapes: [], layers: new Map() };
  const { ranks, shapes, layers } = painting;

  /** `matrices` lead from the forms that it is in to the page. */
  function visit(object: number, matrices: number[][], outerLayer?: Layer): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === TEXT_OBJECT) {
      ranks.set(object, ranks.size);
      const layer = layerOf(pdf, object) ?? outerLayer;
      if (layer) layers.set(object, layer);
    } else if (type === PATH_OBJECT) {
      if (shapes.length === MAX_SHAPES || api.FPDFPath_CountSegments(object) > MAX_SEGMENTS) return;
      api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
      const [left, bottom, right, top] = floatsOut(pdf, 4);
      shapes.push({ object, after: ranks.size, ...matrices.reduce(transformed, { left, top, right, bottom }) });
    } else if (type === FORM_OBJECT) {
      api.FPDFPageObj_GetMatrix(object, out);
      const [inner, layer] = [[floatsOut(pdf, 6), ...matrices], layerOf(pdf, object) ?? outerLayer];
      for (let index = 0, count = api.FPDFFormObj_CountObjects(object); index < count; index++) {
        visit(api.FPDFFormObj_GetObject(object, index), inner, layer);
      }
    }
  }

  for (let index = 0, count = api.FPDFPage_CountObjects(page); index < count; index++) {
    visit(api.FPDFPage_GetObject(page, index), []);
  }
  return painting;
}
