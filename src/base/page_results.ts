// The results for files of pages.
import type { Picture, ResultBase } from "./results.ts";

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
