import { ReadError } from "../../base/errors.ts";
import { invalid } from "../../base/failures.ts";
import { MAX_PICTURES } from "../../base/limits.ts";
import { count, quote } from "../../base/quote.ts";
import { follow } from "../../paging/notices.ts";
import { MAX_WHOLE_PDF_PAGES } from "./limits.ts";

export function invalidPdf(page?: number): ReadError {
  const message = page
    ? `Page ${page} of the PDF is damaged. Ask for other pages, or save the file again.`
    : "The file starts like a PDF but is damaged or cut short. Save or download it again.";
  return new ReadError("invalid_pdf", message);
}

export function pdfPassword(): ReadError {
  return new ReadError("pdf_password", "The PDF needs a password to open. Ask the user for a copy without one.");
}

export interface Bookmark {
  title: string;
  page?: number;
}

export function pagesRequired(pageCount: number, outline: Bookmark[], extended: boolean): ReadError {
  const lines = [
    `The PDF has ${pageCount} pages, and only ${MAX_WHOLE_PDF_PAGES} can be read whole. Pass pages, such as "1-5", ` +
    `at most ${MAX_PICTURES} a call.${extended ? ` Or pass view "text" to page through all of its text.` : ""}`,
    ...outline.length ? ["Its outline:"] : [],
    ...outline.map(({ title, page }) => `- ${quote(title, 80)}${page ? `, page ${page}` : ""}`),
  ];
  return new ReadError("pdf_pages_required", lines.join("\n"));
}

export function tooManyPages(first: number): ReadError {
  return invalid(`pages may name at most ${MAX_PICTURES} pages. Start with "${first}-${first + MAX_PICTURES - 1}".`);
}

export function pagesPastTheEnd(pageCount: number): ReadError {
  return invalid(`The PDF has only ${count(pageCount, "page")}. Pass pages between 1 and ${pageCount}.`);
}

export const regionNeedsOnePage = (): ReadError => invalid(`region needs exactly one page. Pass pages, such as "1".`);

export function moreUndrawnText(cursor: string | undefined): string {
  return `Not all of the text fits. ${cursor ? follow(cursor) : "Ask for fewer pages to get more of it."}`;
}

export const clippedPages = (pageCount: number): string =>
  `The PDF has only ${count(pageCount, "page")}, so the range was clipped.`;
