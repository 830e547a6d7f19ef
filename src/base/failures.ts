// What a failed read tells the model: the cause, then the next step.
import type { FileKind } from "../files/file_system.ts";
import type { CursorRecord } from "../state/records.ts";
import { messageOf, ReadError } from "./errors.ts";
import type { ReadInput } from "../tool/input.ts";
import { MAX_PICTURES, MAX_WHOLE_PDF_PAGES } from "./limits.ts";
import { FIELDS } from "../tool/description.ts";
import { byteSize, count, plain, quote } from "./quote.ts";

const invalid = (message: string): ReadError => new ReadError("invalid_input", message);
const reason = (cause: unknown): string => plain(messageOf(cause), 200);

// Arguments

export const notAnObject = (): ReadError => invalid(`The arguments must be an object, such as {"file_path":"/a/b"}.`);

export const badField = (name: keyof ReadInput): ReadError => invalid(`${name} must be ${FIELDS[name].expected}.`);

export function unknownFields(names: string[], known: string[]): ReadError {
  const listed = names.slice(0, 5).map((name) => quote(name, 64)).join(", ");
  return invalid(`Unknown argument ${listed}. Call again using only ${known.join(", ")}.`);
}

export const tailWithOffset = (): ReadError => invalid("tail and offset cannot be used together. Omit one of them.");

export function relativePath(path: string, absolute: string | undefined): ReadError {
  return invalid(`file_path must be absolute, and ${quote(path)} is not.${absolute ? ` Use ${quote(absolute)}.` : ""}`);
}

export const noHome = (): ReadError => invalid("No home directory is known here. Give file_path without ~.");

// Files

export function notFound(path: string, suggestions: string[]): ReadError {
  const next = suggestions.length
    ? `Did you mean ${suggestions.map((other) => quote(other)).join(" or ")}?`
    : "Check the path, or list its directory with ls.";
  return new ReadError("not_found", `${quote(path)} does not exist. ${next}`);
}

export function denied(path: string, cause?: unknown): ReadError {
  const why = cause ? `The system does not let this process read ${quote(path)} (${reason(cause)})` : undefined;
  const message = `${why ?? `Reading ${quote(path)} is not permitted`}. Ask the user for access if you need it.`;
  return new ReadError("permission_denied", message, cause ? { cause } : {});
}

export function notAFile(path: string, kind: FileKind): ReadError {
  if (kind === "directory") return new ReadError("is_directory", `${quote(path)} is a directory. List it with ls.`);
  const name = kind === "fifo" ? "FIFO (named pipe)" : kind;
  const message = `${
    quote(path)
  } is a ${name}, and reading it might never end. Save its output to a file and read that.`;
  return new ReadError("not_regular_file", message);
}

export function changedMidRead(path: string): ReadError {
  return new ReadError("file_changed", `${quote(path)} changed while it was being read. Read it again.`);
}

export function unreadable(path: string, cause: unknown): ReadError {
  return new ReadError("io_error", `Could not read ${quote(path)} (${reason(cause)}). Check the path or try again.`, {
    cause,
  });
}

export function blobNotFound(key: string): ReadError {
  const message = `Blob not found for key ${quote(key, 200)}. Use the URI exactly as it was given, or run the tool ` +
    "that made it again.";
  return new ReadError("blob_not_found", message);
}

// Formats

export function binary(path: string): ReadError {
  return new ReadError("binary_file", `${quote(path)} is binary data, not text. Inspect it with file or xxd.`);
}

const CONVERSIONS = {
  image: "Convert it to PNG or JPEG and read that.",
  document: "Convert it to PDF or text and read that.",
  archive: "Unpack it and read the files inside.",
  other: "Use a program made for that format.",
};

export type FormatFamily = keyof typeof CONVERSIONS;

export function unsupportedFormat(path: string, name: string, family: FormatFamily): ReadError {
  const message = `${quote(path)} is ${name}, which this tool does not read. ${CONVERSIONS[family]}`;
  return new ReadError("unsupported_format", message);
}

export function noCodecs(): ReadError {
  const message = "The file is a picture or a PDF, and this tool was built to read text only. Convert it to text.";
  return new ReadError("unsupported_format", message);
}

export function unsupportedEncoding(name: string): ReadError {
  const message = `Text in the encoding ${quote(name, 40)} cannot be read. Check the name, or convert the file to ` +
    "UTF-8 with iconv.";
  return new ReadError("unsupported_encoding", message);
}

// Limits

export function needsRange(path: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, over the ${byteSize(limit)} that can be read at once. ` +
    "Pass offset and limit, or search it for what you need.";
  return new ReadError("file_too_large", message);
}

export function tooManyTokens(maxTokens: number, fits: number): ReadError {
  return new ReadError("too_many_tokens", `These lines are over ${maxTokens} tokens. Call again with limit ${fits}.`);
}

export function limitsTooSmall(): ReadError {
  const message = "This tool's limits leave no room for any content. Ask the user to raise maxTokens or maxPageBytes.";
  return new ReadError("too_many_tokens", message);
}

export function tooLarge(path: string, kind: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, over the limit of ${byteSize(limit)} for ${kind}. ` +
    "Make a smaller file from the part you need, and read that.";
  return new ReadError("file_too_large", message);
}

export function tooManyPixels(width: number, height: number, limit: number): ReadError {
  const message = `The image is ${width}x${height} pixels, over the limit of ${Number((limit / 1e6).toPrecision(3))} ` +
    "megapixels. Crop it or scale it down, and read that.";
  return new ReadError("file_too_large", message);
}

export function timeout(ms: number): ReadError {
  const message = `Decoding or drawing took more than the limit of ${ms / 1000} seconds. Ask for fewer pages, or ` +
    "convert the file with another program.";
  return new ReadError("timeout", message);
}

export function busy(): ReadError {
  return new ReadError("io_error", "Too many pictures and PDFs are waiting to be read. Try again shortly.");
}

// Images and PDFs

export function invalidImage(cause: unknown): ReadError {
  const message = `The image is damaged or cut short (${reason(cause)}). Save or download it again.`;
  return new ReadError("invalid_image", message);
}

export function invalidSvg(cause: unknown): ReadError {
  const message = `The SVG cannot be drawn (${reason(cause)}). Read it with offset 1 to see its source.`;
  return new ReadError("invalid_image", message, { cause });
}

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

// Cursors

const UNITS = { text: "line", notebook: "cell", pdf: "page" };

export function usedCursor({ source, place }: CursorRecord, fresh: string | undefined): ReadError {
  const { offset, format } = place;
  const from = format === "pdf" ? `pages from ${offset}` : `offset ${offset}`;
  const message = `This cursor was already used. It pointed at ${UNITS[format]} ${offset} of ${quote(source)}. ` +
    `Follow the cursor in the latest result, or read that file with ${from}.` +
    (fresh ? ` To resume at the exact spot, pass ${fresh} as file_path.` : "");
  return new ReadError("stale_cursor", message, { source, offset, ...fresh && { cursor: fresh } });
}

export function unknownCursor(): ReadError {
  const message = "This cursor has expired or is unknown here. Read the file again by its path, with offset set to " +
    "the first line you still need.";
  return new ReadError("stale_cursor", message);
}

export function changedSinceCursor({ source, place: { offset, format } }: CursorRecord): ReadError {
  const message = `${quote(source)} was rewritten, truncated, replaced or removed since this cursor was made at ` +
    `${UNITS[format]} ${offset}. Read it again by its path.`;
  return new ReadError("file_changed", message, { source, offset });
}

/** The cause stays out of the message, as a client's error may hold an address or a password. */
export function storeDown(cause: unknown): ReadError {
  const message =
    "The store that keeps cursors cannot be reached. Try again, or read the file by its path with offset.";
  return new ReadError("io_error", message, { cause });
}

// Everything else

export const aborted = (cause: unknown): ReadError => new ReadError("aborted", "The read was cancelled.", { cause });

export function unexpected(cause: unknown): ReadError {
  return new ReadError("io_error", `The read failed (${reason(cause)}). Try again, or tell the user.`, { cause });
}

export function nothingAllowed(): ReadError {
  const message = "This server may read nothing: it was given only / or the home folder, which it does not open by " +
    "default. Ask the user to start it with --allow DIR.";
  return new ReadError("permission_denied", message);
}
