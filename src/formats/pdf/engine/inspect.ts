// What is known of a file as a whole.
import { toBase64 } from "../../../base/bytes.ts";
import type { JobContext } from "../../../jobs/job.ts";
import type { Bookmark, Inspection, InspectionWanted } from "../jobs.ts";
import { MAX_WHOLE_PDF_PAGES } from "../limits.ts";
import { invalidPdf } from "../wording.ts";
import { factsOf } from "./attachments.ts";
import { storedText, withOpenPage } from "./open_page.ts";
import { floatsOut, type Pdf, withPdf } from "./pdfium.ts";

const MAX_BOOKMARKS = 50_000;
/** A bookmark that points within this share of a page from its top has only margin above it. */
const TOP_MARGIN = 0.15;

function isAtTop(pdf: Pdf, destination: number, index: number): boolean {
  const { api, document, out } = pdf;
  const isPoint = api.FPDFDest_GetLocationInPage(destination, out + 8, out + 12, out + 16, out + 4, out, out + 20);
  if (!isPoint || !pdf.results().getInt32(12, true)) return true;
  const [y] = floatsOut(pdf, 1);
  return Boolean(api.FPDF_GetPageSizeByIndexF(document, index, out)) && y >= floatsOut(pdf, 2)[1] * (1 - TOP_MARGIN);
}

function bookmarkAt(pdf: Pdf, bookmark: number, depth: number): Bookmark {
  const { api, document } = pdf;
  const title = pdf.text((buffer, size) => api.FPDFBookmark_GetTitle(bookmark, buffer, size)).trim();
  const destination = api.FPDFBookmark_GetDest(document, bookmark);
  const index = destination ? api.FPDFDest_GetDestPageIndex(document, destination) : -1;
  if (index < 0 || index >= pdf.pageCount) return { title, depth };
  return { title, depth, page: index + 1, startsPage: isAtTop(pdf, destination, index) };
}

function bookmarksOf(pdf: Pdf, levels: number): Bookmark[] {
  const { api, document } = pdf;
  /** By handle, as a damaged file may link them in a ring. */
  const seen = new Map<number, Bookmark>();
  function addChildren(parent: number, depth: number): void {
    if (depth >= levels) return;
    let child = api.FPDFBookmark_GetFirstChild(document, parent);
    while (child && !seen.has(child) && seen.size < MAX_BOOKMARKS) {
      seen.set(child, bookmarkAt(pdf, child, depth));
      addChildren(child, depth + 1);
      child = api.FPDFBookmark_GetNextSibling(document, child);
    }
  }
  addChildren(0, 0);
  return [...seen.values()];
}

/** Providers refuse an encrypted file, and may refuse one that PDFium had to repair or find its start in. */
function sendableOf(pdf: Pdf, { read, size }: JobContext): Inspection["sendable"] {
  const { api, document, pageCount } = pdf;
  let text = "";
  for (let page = 1; page <= pageCount; page++) {
    const own = withOpenPage(pdf, 0, page, storedText);
    if (own === undefined) throw invalidPdf(page);
    text += own;
  }
  const isSound = read(0, 1)[0] === "%".charCodeAt(0) && api.FPDF_GetSecurityHandlerRevision(document) < 0 &&
    api.FPDF_DocumentHasValidCrossReferenceTable(document);
  return isSound ? { base64: toBase64(read(0, size)), text } : undefined;
}

export function inspectPdf(wanted: InspectionWanted, context: JobContext): Promise<Inspection> {
  return withPdf(context, wanted, (pdf) =>
    pdf.step(() => {
      const { pageCount } = pdf;
      const sendable = wanted.whole && pageCount <= MAX_WHOLE_PDF_PAGES ? sendableOf(pdf, context) : undefined;
      return { ...factsOf(pdf), bookmarks: bookmarksOf(pdf, wanted.levels), sendable };
    }));
}
