import { toBase64 } from "@exodus/bytes/base64.js";
import type { JobContext } from "../../jobs/job.ts";
import { MAX_WHOLE_PDF_PAGES } from "./limits.ts";
import type { Bookmark } from "./wording.ts";
import type { Inspection } from "./jobs.ts";
import { type Pdf, withPage, withPdf } from "./pdfium.ts";

const MAX_BOOKMARKS = 25;

function bookmarkAt({ api, document, text }: Pdf, bookmark: number): Bookmark {
  const bytes = api.FPDFBookmark_GetTitle(bookmark, 0, 0);
  const title = text(bytes / 2, (buffer) => api.FPDFBookmark_GetTitle(bookmark, buffer, bytes)).trim();
  const destination = api.FPDFBookmark_GetDest(document, bookmark);
  return { title, page: destination && api.FPDFDest_GetDestPageIndex(document, destination) + 1 || undefined };
}

/** The top level of the outline, or the level below where the top is only the document's title. */
function outlineOf(pdf: Pdf): Bookmark[] {
  const { api, document } = pdf;
  function childrenOf(parent: number): number[] {
    const children: number[] = [];
    let child = api.FPDFBookmark_GetFirstChild(document, parent);
    for (; child && children.length < MAX_BOOKMARKS; child = api.FPDFBookmark_GetNextSibling(document, child)) {
      children.push(child);
    }
    return children;
  }
  const top = childrenOf(0);
  return [...top, ...top.length === 1 ? childrenOf(top[0]) : []].map((bookmark) => bookmarkAt(pdf, bookmark));
}

/** Providers refuse an encrypted file, and may refuse one that PDFium had to repair or find its start in. */
function isSendable(pdf: Pdf, { read }: JobContext): boolean {
  const { api, document, pageCount } = pdf;
  for (let page = 1; page <= pageCount; page++) withPage(pdf, page, () => {});
  return read(0, 1)[0] === "%".charCodeAt(0) && api.FPDF_GetSecurityHandlerRevision(document) < 0 &&
    Boolean(api.FPDF_DocumentHasValidCrossReferenceTable(document));
}

export function inspectPdf({ whole }: { whole: boolean }, context: JobContext): Promise<Inspection> {
  return withPdf(context, (pdf) => {
    const { pageCount } = pdf;
    if (pageCount > MAX_WHOLE_PDF_PAGES) return { pageCount, outline: outlineOf(pdf) };
    const base64 = whole && isSendable(pdf, context) ? toBase64(context.read(0, context.size)) : undefined;
    return { pageCount, outline: [], base64 };
  });
}
