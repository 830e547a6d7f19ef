import type { Region } from "../../base/input.ts";
import type { PdfPage } from "../../base/page_results.ts";
import type { Job } from "../../jobs/job.ts";
import type { Fit } from "../../pictures/types.ts";

export const PDFIUM = "@embedpdf/pdfium/pdfium.wasm";

export interface Unlocking {
  password?: string;
}

/** What every job tells of the file. */
export interface Facts {
  pageCount: number;
  /** The names of the files that it carries. */
  attachments: string[];
  /** Its pages are a stand-in for a form that only Adobe's programs lay out. */
  isXfa: boolean;
}

export interface Bookmark {
  title: string;
  depth: number;
  page?: number;
  /** It points at the top of its page, or at the page as a whole. */
  startsPage?: boolean;
}

export interface InspectionWanted extends Unlocking {
  /** How many levels of bookmarks to give. */
  levels: number;
  /** The file is to be sent whole, if it is short and sound. */
  whole?: boolean;
}

export interface Inspection extends Facts {
  bookmarks: Bookmark[];
  /** Set if `whole` was asked for and a provider would take the file. */
  sendable?: { base64: string; text: string };
}

export const inspectJob: Job<InspectionWanted, Inspection> = {
  name: "pdf inspection",
  byRange: true,
  module: PDFIUM,
  load: async () => (await import("./engine/inspect.ts")).inspectPdf,
};

export interface Drawing {
  fit: Fit;
  region?: Region;
  /** As many pixels as for a region, which is what recognition needs. */
  fine?: boolean;
  /** Even a page that is one JPEG is left to PDFium, which is slower but more lenient. */
  byPdfium?: boolean;
}

/** Pages past the end are left out. */
export interface PagesWanted extends Unlocking {
  pages: number[];
  /** Without it nothing is drawn. */
  drawing?: Drawing;
  /** It stops once it has more characters than this: of base64 if it draws, and else of text. */
  enough?: number;
  /** Each page comes with its `title`. */
  titled?: boolean;
}

export interface ExtractedPage extends Omit<PdfPage, "undrawnText" | "recognised"> {
  /** The line in the largest type. */
  title?: string;
  /** The picture lacks some of the text. */
  isUndrawn?: boolean;
  /** It could not be loaded, which does not fail the other pages. */
  isDamaged?: boolean;
}

export interface Extraction extends Facts {
  pages: ExtractedPage[];
}

export const pagesJob: Job<PagesWanted, Extraction> = {
  name: "pdf pages",
  byRange: true,
  module: PDFIUM,
  load: async () => (await import("./engine/pages.ts")).extractPages,
};

export interface AttachmentWanted extends Unlocking {
  index: number;
  maxHeldBytes: number;
}

export const attachmentJob: Job<AttachmentWanted, Uint8Array> = {
  name: "pdf attachment",
  byRange: true,
  module: PDFIUM,
  load: async () => (await import("./engine/attachments.ts")).attachmentOf,
};
