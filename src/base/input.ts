// The arguments of a call.

/** A part of a picture, in fractions of its width and height from the top left. */
export interface Region {
  /** The left edge, from 0 to 1. */
  x: number;
  /** The top edge, from 0 to 1. */
  y: number;
  /** The width, from 0 to 1. */
  width: number;
  /** The height, from 0 to 1. */
  height: number;
}

/** The arguments of a call. `null` and `""` count as absent, and numbers may come as strings. */
export interface ReadInput {
  /** An absolute path, or a `tool-output:///` URI. */
  file_path: string;
  /** The first line, row or notebook cell, from 1. A negative one means `tail`. */
  offset?: number;
  /** How many lines, rows, cells or matches. */
  limit?: number;
  /** Pages or slides, such as `"3"`, `"1-3,7"` or `"12-"`. */
  pages?: string;
  /** Text or an RE2 pattern: only the lines that match are returned, with their context. */
  find?: string;
  /** The last N lines or cells. */
  tail?: number;
  /** `text` is a PDF's text or an SVG's or a notebook's source, `raw` the file's own text, `outline` its structure. */
  view?: "text" | "raw" | "outline";
  /** An archive's member, a sheet, a table or an attachment. */
  part?: string;
  /** The encoding to decode text from. */
  encoding?: string;
  /** A part of an image or of one page, returned at full detail. */
  region?: Region;
}

export const VIEWS = ["outline", "raw", "text"] as const;

/** Who is calling, and whether they still want the answer. */
export interface CallOptions {
  /** Keeps cursors and repeat reads apart between conversations. */
  conversation?: string;
  /** Aborts the read. */
  signal?: AbortSignal;
}

/** Options of one read. */
export interface ReadOptions extends CallOptions {
  /** Called as each page of a PDF is drawn. */
  onProgress?: (done: number, total: number) => void;
}

/** Whether the call asks for particular lines, rather than for the file. */
export function isRanged({ offset, limit, tail }: ReadInput): boolean {
  return (offset ?? limit ?? tail) !== undefined;
}

/** What a wrong argument should have been. */
export const EXPECTED: Record<keyof ReadInput, string> = {
  file_path: "an absolute path or a tool-output:/// URI",
  offset: "a whole number, 1 for the first line; omit it to start at the top",
  limit: "a whole number of 1 or more; omit it to get a full page",
  pages: `page numbers from 1, such as "3", "1-5", "1-3,7" or "12-"`,
  find: "text or an RE2 pattern that lies on one line, of at most 1000 characters",
  tail: "a whole number of 1 or more",
  view: `"outline", "raw" or "text", or omitted`,
  part: "the name of an archive's member, a sheet, a table or an attachment",
  encoding: `the name of an encoding, such as "windows-1252"`,
  region: `fractions from 0 to 1 that enclose some of the picture, such as {"x":0,"y":0,"width":0.5,"height":0.5}`,
};
