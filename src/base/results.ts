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

/** What every result has. */
export interface ResultBase {
  /** The file or blob that was read, also on a cursor hop. */
  filePath: string;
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
  lineEnding: "lf" | "crlf" | "mixed" | "none";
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

/** A whole, short PDF. */
export interface PdfResult extends ResultBase {
  /** The kind of result. */
  type: "pdf";
  /** The file. */
  base64: string;
  /** The file's size in bytes. */
  originalSize: number;
  /** Its number of pages. */
  pageCount: number;
}

/** One page of a PDF. */
export interface PdfPage {
  /** The page's number, from 1. */
  page: number;
  /** Its text layer, or in a result without pictures the part of it that fits. Empty for a scan. */
  text: string;
  /** The drawn page. */
  image?: Picture;
  /** The text that the model gets beside the picture, because some glyphs could not be drawn. */
  undrawnText?: string;
}

/** Pages of a PDF. */
export interface PartsResult extends ResultBase {
  /** The kind of result. */
  type: "parts";
  /** The number of pages in this result. */
  count: number;
  /** The number of pages in the file. */
  pageCount: number;
  /** The file's size in bytes. */
  originalSize: number;
  /** The pages, in rising order. */
  pages: PdfPage[];
}

/** One output of a notebook cell. */
export interface NotebookOutput {
  /** `stream`, `execute_result`, `display_data` or `error`. */
  outputType: string;
  /** Its text, or a note about its picture. */
  text?: string;
  /** Its picture. */
  image?: Picture;
}

/** A picture attached to a markdown cell. */
export interface NotebookAttachment {
  /** The name that the cell refers to it by. */
  name: string;
  /** The picture, unless it cannot be shown. */
  image?: Picture;
  /** A note about the picture. */
  text?: string;
}

/** A notebook cell, or the part of one that is on this page. */
export interface NotebookCell {
  /** The cell's number, from 1. */
  index: number;
  /** Its id, if it has one. */
  id?: string;
  /** `code`, `markdown` or `raw`. */
  cellType: string;
  /** Its source. */
  source: string;
  /** Its execution count, if it was run. */
  executionCount?: number;
  /** Set when an earlier page holds the start of this cell. */
  continued?: true;
  /** Its outputs, in order. */
  outputs: NotebookOutput[];
  /** Its attached pictures. */
  attachments: NotebookAttachment[];
}

/** A page of a Jupyter notebook. */
export interface NotebookResult extends ResultBase {
  /** The kind of result. */
  type: "notebook";
  /** The number of cells in the notebook. */
  totalCells: number;
  /** The language of its code cells. */
  language: string;
  /** The cells on this page. */
  cells: NotebookCell[];
}

/** The stub for a range that this conversation has already read. */
export interface UnchangedResult extends ResultBase {
  /** The kind of result. */
  type: "file_unchanged";
}

/** What a read returns. */
export type ReadResult = TextResult | ImageResult | PdfResult | PartsResult | NotebookResult | UnchangedResult;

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
