import type { NotebookResult } from "./notebook_results.ts";
import type { PartsResult, PdfResult } from "./page_results.ts";

/** The picture formats that every model provider accepts. */
export type ImageMediaType = "image/png" | "image/jpeg" | "image/webp";

/** A picture that is safe to send. */
export interface Picture {
  /** The encoded picture. */
  base64: string;
  /** Its format. */
  mediaType: ImageMediaType;
  /** Its width in pixels. */
  width: number;
  /** Its height in pixels. */
  height: number;
}

/** Which content was read. Pass it to `isCurrent` before editing the file. */
export interface FileStamp {
  /** The path with its links followed, or a blob's URI. */
  realPath: string;
  /** Its size in bytes. */
  size: number;
  /** Changes with the content. Compare it only through `isCurrent`. */
  version: string;
}

/** What every result has. */
export interface ResultBase {
  /** The file or blob that was read, also on a cursor hop. */
  filePath: string;
  /** Which content that was. For a member, it is the outermost file. */
  file: FileStamp;
  /** Wording for the model about this result. */
  notice?: string;
  /** The single-use URI that continues this result. */
  cursor?: string;
}

/** A page of text. */
export interface TextResult extends ResultBase {
  /** The kind of result. */
  type: "text";
  /** The lines as `cat -n` prints them, with no line feed at the end. */
  content: string;
  /** The number of the first line. */
  startLine: number;
  /** How many lines, whole or in part, `content` holds. */
  numLines: number;
  /** The exact count, or `null` for a large file whose end was not reached. */
  totalLines: number | null;
  /** The WHATWG name of the encoding this page was decoded from, such as `utf-8` or `shift_jis`. */
  encoding: string;
  /** How the lines of this page end in the file. */
  lineEnding: "lf" | "crlf" | "cr" | "mixed" | "none";
  /** Whether the file starts with a byte order mark, which `content` leaves out. */
  bom: boolean;
  /** Whether the file's last line has a line end, or `null` if this page does not reach it. */
  finalNewline: boolean | null;
}

/** An image file, upright and within the budgets. */
export interface ImageResult extends ResultBase {
  /** The kind of result. */
  type: "image";
  /** The encoded picture. */
  base64: string;
  /** Its format, which may differ from the file's. */
  mediaType: ImageMediaType;
  /** The file's size in bytes. */
  originalSize: number;
  /** Pixel sizes, upright: the file's and the returned picture's. */
  dimensions: { originalWidth: number; originalHeight: number; width: number; height: number };
}

/** A picture in a document. */
export interface DocumentPicture extends Picture {
  /** How many UTF-16 units of `content` come before it. */
  at: number;
}

/** A page of a file that was converted to lines and pictures. */
export interface DocumentResult extends ResultBase {
  /** The kind of result. */
  type: "document";
  /** The name of the format. */
  format: string;
  /** Numbered lines. A line with no number is the tool's own, such as a sheet's heading. */
  content: string;
  /** The number of the first numbered line. */
  startLine: number;
  /** How many numbered lines, whole or in part, `content` holds. */
  numLines: number;
  /** The last line's number, in the sheet or table where the page ends if there are such; `null` if unknown. */
  totalLines: number | null;
  /** The pictures on this page. */
  pictures: DocumentPicture[];
}

/** Where a line that `find` matched is. */
export interface Match {
  /** Its number: in the file or, if one of the other fields is set, in that page, cell or part. */
  line: number;
  /** Its page or slide. */
  page?: number;
  /** Its notebook cell. */
  cell?: number;
  /** Its sheet or table. */
  part?: string;
}

/** The lines that `find` matched. */
export interface MatchesResult extends ResultBase {
  /** The kind of result. */
  type: "matches";
  /** The lines with their numbers and context. */
  content: string;
  /** One for each line that matched. */
  matches: Match[];
}

/** A symbol, heading, bookmark, cell, sheet or slide. */
export interface OutlineEntry {
  /** Its name or signature. */
  title: string;
  /** How deep it is nested, from 0. */
  depth: number;
  /** Where it starts. */
  first: number;
  /** Where it ends. */
  last: number;
  /** What `first` and `last` count. Default `line`. */
  unit?: "line" | "cell" | "page";
  /** The sheet or table that they count in. */
  part?: string;
}

/** The structure of a file. */
export interface OutlineResult extends ResultBase {
  /** The kind of result. */
  type: "outline";
  /** The entries, indented, each with the range to ask for. */
  content: string;
  /** The entries that `content` shows. */
  entries: OutlineEntry[];
}

/** The stub for a range that this conversation has already read. */
export interface UnchangedResult extends ResultBase {
  /** The kind of result. */
  type: "file_unchanged";
}

/** What a read returns. */
export type ReadResult =
  | TextResult
  | ImageResult
  | PdfResult
  | PartsResult
  | NotebookResult
  | DocumentResult
  | MatchesResult
  | OutlineResult
  | UnchangedResult;

/** A piece of model-facing content, in no provider's shape. */
export type Block =
  | { type: "text"; text: string }
  | { type: "image"; mediaType: ImageMediaType; base64: string }
  | { type: "document"; mediaType: "application/pdf"; base64: string; name: string };

/** What a model is sent for one call. */
export interface CallResult {
  /** At least one block. */
  content: Block[];
  /** Whether the read failed, in which case `content` is the error's message. */
  isError: boolean;
}
