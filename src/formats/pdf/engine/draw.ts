// Draws a page.
import type { Picture } from "../../../base/results.ts";
import { type Gate, pass } from "../../../pictures/gate.ts";
import { fitted, WHOLE } from "../../../pictures/geometry.ts";
import type { Size } from "../../../pictures/types.ts";
import type { Drawing } from "../jobs.ts";
import * as failures from "../wording.ts";
import type { OpenPage } from "./open_page.ts";

const PIXELS_PER_POINT = 100 / 72;
/** A Letter page at 100 dpi. A smaller page is drawn this large, and a larger one up to twice as large. */
const PAGE_PIXELS = 850 * 1100;
/** PDFium's coordinates lose precision on a page drawn larger than this. */
const MAX_PAGE_EDGE = 100_000;

const BITMAP_BGRX = 3;
const [WITH_ANNOTATIONS, AS_RGB, SMALL_IMAGE_CACHE] = [0x01, 0x10, 0x200];
const FLAGS = WITH_ANNOTATIONS | AS_RGB | SMALL_IMAGE_CACHE;
const TO_BE_CONTINUED = 1;

export interface Sizes {
  /** The picture's. */
  size: Size;
  /** The whole page's, at the same scale. */
  whole: Size;
}

export function sizesOf({ pdf: { api }, page: handle }: OpenPage, { fit, region = WHOLE, fine }: Drawing): Sizes {
  const page = { width: api.FPDF_GetPageWidthF(handle), height: api.FPDF_GetPageHeightF(handle) };
  if (!Number.isFinite(page.width * page.height) || page.width * page.height <= 0) throw failures.invalidPdf();
  const width = page.width * Math.min(region.width, 1 - region.x);
  const height = page.height * Math.min(region.height, 1 - region.y);
  const natural = width * height * PIXELS_PER_POINT ** 2;
  const pixels = Math.min(region === WHOLE && !fine ? Math.max(natural, PAGE_PIXELS) : Infinity, 2 * PAGE_PIXELS);
  const scale = Math.min(Math.sqrt(pixels / width / height), MAX_PAGE_EDGE / Math.max(page.width, page.height));
  const size = fitted({ width: Math.round(width * scale) || 1, height: Math.round(height * scale) || 1 }, fit);
  const side = (whole: number, part: number, drawn: number): number =>
    Math.min(MAX_PAGE_EDGE, Math.round(whole * drawn / part));
  return {
    size,
    whole: { width: side(page.width, width, size.width), height: side(page.height, height, size.height) },
  };
}

function isOneColour({ buffer, byteOffset, length }: Uint8Array): boolean {
  const pixels = new Uint32Array(buffer, byteOffset, length / 4);
  for (let at = 1; at < pixels.length; at++) if ((pixels[at] ^ pixels[0]) << 8) return false;
  return true;
}

/** Draws the part of the page that `placement` puts within `size`. The pixels last for the length of `use`. */
export function withPixels<T>(open: OpenPage, size: Size, placement: number[], use: (pixels: Uint8Array) => T): T {
  const { pdf, page, form } = open;
  const { api } = pdf;
  const bitmap = api.FPDFBitmap_CreateEx(size.width, size.height, BITMAP_BGRX, 0, 0);
  if (!bitmap) throw new RangeError("out of memory");
  const pixels = (): Uint8Array => pdf.view(api.FPDFBitmap_GetBuffer(bitmap), size.width * size.height * 4);
  pixels().fill(255);
  let status = api.FPDF_RenderPageBitmap_Start(bitmap, page, ...placement, FLAGS, pdf.pause);
  while (status === TO_BE_CONTINUED) status = api.FPDF_RenderPage_Continue(page, pdf.pause);
  api.FPDF_RenderPage_Close(page);
  if (form) api.FPDF_FFLDraw(form, bitmap, page, ...placement, FLAGS);
  const result = use(pixels());
  api.FPDFBitmap_Destroy(bitmap);
  return result;
}

export function draw(open: OpenPage, gate: Gate, drawing: Drawing): { image: Picture; isBlank: boolean } {
  const { fit, region = WHOLE } = drawing;
  const { size, whole } = sizesOf(open, drawing);
  const placement = [-region.x * whole.width, -region.y * whole.height, whole.width, whole.height, 0].map(Math.round);
  return withPixels(open, size, placement, (pixels) => ({
    isBlank: region === WHOLE && isOneColour(pixels),
    image: pass(gate, { pixels, ...size, opaque: true }, { fit, style: "page" }).picture,
  }));
}
