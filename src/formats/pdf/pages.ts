// Draws pages and takes their text.
import type { ExtractedPage, Extraction, PagesWanted } from "./jobs.ts";
import type { Fit, Size } from "../../pictures/types.ts";
import type { JobContext } from "../../jobs/job.ts";
import type { Region } from "../../base/input.ts";
import type { Picture } from "../../base/results.ts";
import * as failures from "./wording.ts";
import { type Gate, loadGate, pass } from "../../pictures/gate.ts";
import { fitted, WHOLE } from "../../pictures/geometry.ts";
import { type Pdf, withPage, withPdf } from "./pdfium.ts";

const PIXELS_PER_POINT = 100 / 72;
/** A Letter page at 100 dpi. A smaller page is drawn this large, and a larger one up to twice as large. */
const PAGE_PIXELS = 850 * 1100;
/** PDFium's coordinates lose precision on a page drawn larger than this. */
const MAX_PAGE_EDGE = 100_000;

const BITMAP_BGRX = 3;
const [WITH_ANNOTATIONS, AS_RGB, SMALL_IMAGE_CACHE] = [0x01, 0x10, 0x200];
const FLAGS = WITH_ANNOTATIONS | AS_RGB | SMALL_IMAGE_CACHE;
const TO_BE_CONTINUED = 1;

/** The picture's size, and the whole page's at the same scale. */
function layOut(page: Size, region: Region, fit: Fit): { size: Size; whole: Size } {
  const width = page.width * Math.min(region.width, 1 - region.x);
  const height = page.height * Math.min(region.height, 1 - region.y);
  const natural = width * height * PIXELS_PER_POINT ** 2;
  const pixels = region === WHOLE ? Math.min(Math.max(natural, PAGE_PIXELS), 2 * PAGE_PIXELS) : 2 * PAGE_PIXELS;
  const scale = Math.min(Math.sqrt(pixels / width / height), MAX_PAGE_EDGE / Math.max(page.width, page.height));
  const size = fitted({ width: Math.round(width * scale) || 1, height: Math.round(height * scale) || 1 }, fit);
  const side = (whole: number, part: number, drawn: number): number =>
    Math.min(MAX_PAGE_EDGE, Math.round(whole * drawn / part));
  return {
    size,
    whole: { width: side(page.width, width, size.width), height: side(page.height, height, size.height) },
  };
}

function draw(pdf: Pdf, page: number, form: number, gate: Gate, fit: Fit, region: Region): Picture {
  const { api } = pdf;
  const points = { width: api.FPDF_GetPageWidthF(page), height: api.FPDF_GetPageHeightF(page) };
  if (!Number.isFinite(points.width * points.height) || points.width * points.height <= 0) throw failures.invalidPdf();
  const { size, whole } = layOut(points, region, fit);
  const placement = [-region.x * whole.width, -region.y * whole.height, whole.width, whole.height, 0].map(Math.round);

  const bitmap = api.FPDFBitmap_CreateEx(size.width, size.height, BITMAP_BGRX, 0, 0);
  if (!bitmap) throw new RangeError("out of memory");
  const pixels = (): Uint8Array => pdf.view(api.FPDFBitmap_GetBuffer(bitmap), size.width * size.height * 4);
  pixels().fill(255);
  if (form) api.FORM_OnAfterLoadPage(page, form);
  let status = api.FPDF_RenderPageBitmap_Start(bitmap, page, ...placement, FLAGS, pdf.pause);
  while (status === TO_BE_CONTINUED) status = api.FPDF_RenderPage_Continue(page, pdf.pause);
  api.FPDF_RenderPage_Close(page);
  if (form) {
    api.FPDF_FFLDraw(form, bitmap, page, ...placement, FLAGS);
    api.FORM_OnBeforeClosePage(page, form);
  }

  const { picture } = pass(gate, { pixels: pixels(), ...size, opaque: true }, { fit, style: "page" });
  api.FPDFBitmap_Destroy(bitmap);
  return picture;
}

/** PDFium's own fonts cover the rest. */
const NOT_LATIN = /[^\0-\xff\u2010-\u2027\ufb01\ufb02\ufffe\s]/;

/** Whether some character is set in a font that is neither in the file nor stood in for. */
function lacksGlyphs({ api }: Pdf, textPage: number, characters: number): boolean {
  const checked = new Set<string>();
  for (let index = 0; index < characters; index++) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    if (code <= 0xff || !NOT_LATIN.test(String.fromCharCode(code))) continue;
    const font = api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(textPage, index));
    if (!font || api.FPDFFont_GetIsEmbedded(font) || checked.has(`${font} ${code}`)) continue;
    if (!api.FPDFFont_GetGlyphPath(font, code, 12)) return true;
    checked.add(`${font} ${code}`);
  }
  return false;
}

function textOf(pdf: Pdf, page: number, drawn: boolean): Pick<ExtractedPage, "text" | "missingGlyphs"> {
  const { api } = pdf;
  const textPage = api.FPDFText_LoadPage(page);
  const characters = Math.max(0, api.FPDFText_CountChars(textPage));
  const raw = pdf.text(characters, (buffer) => api.FPDFText_GetText(textPage, 0, characters, buffer));
  const missingGlyphs = drawn && NOT_LATIN.test(raw) && lacksGlyphs(pdf, textPage, characters);
  api.FPDFText_ClosePage(textPage);
  // PDFium marks a hyphen at the end of a line with U+FFFE, and leaves the line break out.
  return { text: raw.replaceAll("\r\n", "\n").replaceAll("\ufffe", "-\n").trim(), missingGlyphs };
}

export async function extractPages(job: PagesWanted, context: JobContext): Promise<Extraction> {
  const { fit, region = WHOLE, enoughText = Infinity } = job;
  const gate = fit && await loadGate(context.codecs);
  return withPdf(context, (pdf) => {
    const { api, document, pageCount } = pdf;
    const formInfo = fit && api.FPDF_GetFormType(document) ? api.PDFiumExt_OpenFormFillInfo() : 0;
    const form = formInfo && api.PDFiumExt_InitFormFillEnvironment(document, formInfo);

    const pages: ExtractedPage[] = [];
    let textLength = 0;
    for (const number of job.pages) {
      if (number > pageCount || textLength > enoughText) break;
      context.checkpoint();
      pages.push(withPage(pdf, number, (page) => ({
        page: number,
        ...textOf(pdf, page, Boolean(fit)),
        image: fit && draw(pdf, page, form, gate!, fit, region),
      })));
      textLength += pages.at(-1)!.text.length;
      context.progress();
    }

    if (form) api.PDFiumExt_ExitFormFillEnvironment(form);
    if (formInfo) api.PDFiumExt_CloseFormFillInfo(formInfo);
    return { pageCount, pages };
  });
}
