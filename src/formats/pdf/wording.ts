import { ReadError } from "../../base/errors.ts";
import { invalid } from "../../base/failures.ts";
import { MAX_PICTURES } from "../../base/limits.ts";
import { count, plain, quote } from "../../base/quote.ts";
import { follow } from "../../paging/notices.ts";
import { formatRanges, type PageRange } from "../../paging/ranges.ts";
import type { Bookmark } from "./jobs.ts";
import { MAX_RECOGNISED_PAGES, MAX_WHOLE_PDF_PAGES } from "./limits.ts";

export function invalidPdf(page?: number): ReadError {
  const message = page
    ? `Page ${page} of the PDF is damaged. Ask for other pages, or save the file again.`
    : "The file starts like a PDF but is damaged or cut short. Save or download it again.";
  return new ReadError("invalid_pdf", message);
}

export function pdfPassword(): ReadError {
  return new ReadError("pdf_password", "The PDF needs a password to open. Ask the user for a copy without one.");
}

export function wrongPassword(): ReadError {
  return new ReadError("pdf_password", "The password that was supplied does not open the PDF. Tell the user.");
}

const MAX_LISTED_BOOKMARKS = 25;

export function pagesRequired(pageCount: number, bookmarks: Bookmark[], extended: boolean): ReadError {
  const top = bookmarks.filter(({ depth }) => depth === 0);
  // A single bookmark at the top is only the document's title.
  const all = top.length === 1 ? bookmarks : top;
  const listed = all.slice(0, MAX_LISTED_BOOKMARKS);
  const others = ` Or pass find to search it, view "outline" for its sections, or view "text" for all of its text.`;
  const lines = [
    `The PDF has ${pageCount} pages, and only ${MAX_WHOLE_PDF_PAGES} can be read whole. Pass pages, such as "1-5", ` +
    `at most ${MAX_PICTURES} a call.${extended ? others : ""}`,
    ...listed.length ? [listed.length < all.length ? "The start of its outline:" : "Its outline:"] : [],
    ...listed.map(({ title, page }) => `- ${quote(title, 80)}${page ? `, page ${page}` : ""}`),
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

export const regionNotUsed = (): string => "region was not used: the pages are read as text.";

const listOf = (ranges: PageRange[]): string => `"${plain(formatRanges(ranges), 120)}"`;

export function moreToDraw(rest: PageRange[], cursor: string | undefined): string {
  return `Pages ${listOf(rest)} do not fit this result. ${cursor ? follow(cursor) : "Pass them as pages."}`;
}

export function moreText(toDraw: PageRange[], cursor: string | undefined): string {
  const pages = toDraw.length ? `, nor do pages ${listOf(toDraw)}` : "";
  return `Not all of the text fits${pages}. ${cursor ? follow(cursor) : "Ask for fewer pages to get more of it."}`;
}

export const notReached = (rest: PageRange[]): string =>
  `Time ran out before pages ${listOf(rest)}. Call again with those as pages.`;

export function scansNotSearched(pages: PageRange[], hasOcr: boolean): string {
  return hasOcr
    ? `Only ${MAX_RECOGNISED_PAGES} scanned pages are searched in a call. For the others, pass pages ${listOf(pages)}.`
    : `Pages ${listOf(pages)} are scans, pictures or garbled text, so what they show was not searched.`;
}

export const damagedNotSearched = (pages: PageRange[]): string =>
  `Pages ${listOf(pages)} are damaged, and were not searched.`;

export const UNREAD_TITLE = "(no text that can be read)";

export const noBookmarks = (): string =>
  "The PDF has no bookmarks, so each entry is a page's largest heading, or else its first line.";

export const clippedPages = (pageCount: number): string =>
  `The PDF has only ${count(pageCount, "page")}, so the range was clipped.`;

const MAX_LISTED_ATTACHMENTS = 10;

export function hasAttachments(names: string[], extended: boolean): string {
  const listed = names.slice(0, MAX_LISTED_ATTACHMENTS).map((name) => quote(name, 100)).join(", ");
  const more = names.length > MAX_LISTED_ATTACHMENTS ? " and others" : "";
  const how = extended ? " To read one, pass its name as part." : "";
  return `Not shown: ${count(names.length, "attached file")}, ${listed}${more}.${how}`;
}

export const isXfa = (): string =>
  "The PDF is an XFA form, whose content is not shown. Ask the user for a copy that was printed to PDF.";
