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
  /** The number that is printed on it, where the file gives one that differs from `page`. */
  label?: string;
  /** Its text in reading order, or in a result without pictures the part of it that fits. */
  text: string;
  /** It is a picture or a drawing, with little or no text of its own. */
  scanned?: boolean;
  /** Its fonts do not say what their characters are, so its own text is mostly nonsense. */
  garbled?: boolean;
  /** `text` comes from the `ocr` option. */
  recognised?: boolean;
  /** Its comments, link targets and the form values that need their names, a line each. */
  annotations?: string;
  /** The drawn page. */
  image?: Picture;
  /** The picture is blank, though the page has text. */
  blank?: boolean;
  /** The text that the model gets beside the picture, because that is blank or lacks some glyphs. */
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
