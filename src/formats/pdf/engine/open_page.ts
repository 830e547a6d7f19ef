import { type Pdf, withPage } from "./pdfium.ts";

/** PDFium's handles for one page. */
export interface OpenPage {
  pdf: Pdf;
  page: number;
  textPage: number;
  /** The document's form, or 0. */
  form: number;
}

export function openForm({ api, document }: Pdf): { form: number; close(): void } {
  const info = api.FPDF_GetFormType(document) && api.PDFiumExt_OpenFormFillInfo();
  const form = info && api.PDFiumExt_InitFormFillEnvironment(document, info);
  function close(): void {
    if (form) api.PDFiumExt_ExitFormFillEnvironment(form);
    if (info) api.PDFiumExt_CloseFormFillInfo(info);
  }
  return { form, close };
}

/** `undefined` if the page is too damaged to load. */
export function withOpenPage<T>(pdf: Pdf, form: number, number: number, use: (open: OpenPage) => T): T | undefined {
  const { api } = pdf;
  return withPage(pdf, number, (page) => {
    if (form) api.FORM_OnAfterLoadPage(page, form);
    const textPage = api.FPDFText_LoadPage(page);
    const result = use({ pdf, page, textPage, form });
    api.FPDFText_ClosePage(textPage);
    if (form) api.FORM_OnBeforeClosePage(page, form);
    return result;
  });
}

/** The text in the order that the file has it. */
export function storedText({ pdf, textPage }: OpenPage): string {
  const units = Math.max(0, pdf.api.FPDFText_CountChars(textPage));
  return pdf.text((buffer, size) => {
    if (buffer) pdf.view(buffer, size).fill(0);
    return buffer ? pdf.api.FPDFText_GetText(textPage, 0, units, buffer) : units * 2 + 2;
  });
}
