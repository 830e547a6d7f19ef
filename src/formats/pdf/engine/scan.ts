// Recognises a page that is one JPEG. PDFium would decode it at full size, though the picture needs a tenth of that.
import type { Turn } from "../../../pictures/geometry.ts";
import { isSrgb } from "../../../pictures/profiles.ts";
import { IMAGE_OBJECT, INVISIBLE_TEXT, TEXT_OBJECT } from "./objects.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut, type Pdf } from "./pdfium.ts";

export interface Scan {
  jpeg: Uint8Array;
  turn: Turn;
}

const [DEVICE_GREY, DEVICE_RGB, ICC_BASED] = [1, 2, 7];
const COLOUR_SPACE_AT = 20;
/** Corners are compared on a page of this many units a side, and may be off by `SLACK`. */
const [SIDE, SLACK] = [1000, 8];
const MAX_DICTIONARY_BYTES = 2048;
/** The entries that change how an image looks, or a name that is spelled with escapes. */
const ALTERING = /\/(Decode|S?Mask|ImageMask|OC\b)|#/;
const latin1 = new TextDecoder("latin1");

/** The only thing on the page that can be seen, if that is an image. */
function soleImage({ pdf: { api }, page }: OpenPage): number | undefined {
  let image: number | undefined;
  for (let index = 0, count = api.FPDFPage_CountObjects(page); index < count; index++) {
    const object = api.FPDFPage_GetObject(page, index);
    const type = api.FPDFPageObj_GetType(object);
    if (type === TEXT_OBJECT && api.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_TEXT) continue;
    if (type !== IMAGE_OBJECT || image) return undefined;
    image = object;
  }
  return api.FPDFPage_GetAnnotCount(page) === 0 ? image : undefined;
}

function isPlainJpeg({ pdf, page }: OpenPage, image: number): boolean {
  const { api, out, bytes } = pdf;
  const filter = latin1.decode(bytes((buffer, size) => api.FPDFImageObj_GetImageFilter(image, 0, buffer, size)));
  const isAltered = api.FPDFPageObj_HasTransparency(image) || api.FPDFPageObj_CountMarks(image) > 0 ||
    api.FPDFClipPath_CountPaths(api.FPDFPageObj_GetClipPath(image)) > 0;
  if (filter !== "DCTDecode\0" || isAltered || !api.FPDFImageObj_GetImageMetadata(image, page, out)) return false;
  const space = pdf.results().getInt32(COLOUR_SPACE_AT, true);
  if (space !== ICC_BASED) return space === DEVICE_GREY || space === DEVICE_RGB;
  return isSrgb(bytes((buffer, size) => {
    api.FPDFImageObj_GetIccProfileDataDecoded(image, page, buffer, size, out);
    return pdf.results().getUint32(0, true);
  }));
}

/** How the image is turned, if its corners are the page's. */
function turnOnPage({ pdf, page }: OpenPage, image: number): Turn | undefined {
  const { api, out } = pdf;
  api.FPDFPageObj_GetMatrix(image, out);
  const [a, b, c, d, e, f] = floatsOut(pdf, 6);
  const corners = [[0, 1], [1, 1], [0, 0]].map(([x, y]) => {
    api.FPDF_PageToDevice(page, 0, 0, SIDE, SIDE, 0, a * x + c * y + e, b * x + d * y + f, out, out + 4);
    return [0, 4].map((at) => pdf.results().getInt32(at, true));
  });
  if (!corners.flat().every((value) => Math.min(Math.abs(value), Math.abs(value - SIDE)) <= SLACK)) return undefined;
  const [origin, rowEnd, columnEnd] = corners.map((corner) => corner.map((value) => value > SIDE / 2));
  const swap = rowEnd[0] === origin[0];
  const [across, down] = swap ? [1, 0] : [0, 1];
  const isSquare = rowEnd[across] !== origin[across] && rowEnd[down] === origin[down] &&
    columnEnd[down] !== origin[down] && columnEnd[across] === origin[across];
  return isSquare ? { swap, mirrorX: origin[across], mirrorY: origin[down] } : undefined;
}

/** PDFium does not tell of an image's masks, but a stream's dictionary is always just before it in the file. */
function hasPlainDictionary({ bytesBefore }: Pdf, length: number): boolean {
  const text = latin1.decode(bytesBefore(length, MAX_DICTIONARY_BYTES));
  const start = text.lastIndexOf(" obj");
  return start >= 0 && /stream\s+$/.test(text) && !ALTERING.test(text.slice(start));
}

export function scanOf(open: OpenPage): Scan | undefined {
  const { pdf } = open;
  const image = soleImage(open);
  const turn = image && isPlainJpeg(open, image) && turnOnPage(open, image);
  if (!turn) return undefined;
  const jpeg = pdf.bytes((buffer, size) => pdf.api.FPDFImageObj_GetImageDataRaw(image, buffer, size));
  return hasPlainDictionary(pdf, jpeg.length) ? { jpeg, turn } : undefined;
}
