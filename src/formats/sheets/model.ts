// A workbook as the renderer takes it, whichever kind of file held it.
import type { PicturePiece } from "../../format/pieces.ts";
import type { Address, Area } from "./address.ts";

/** A sheet gives this many of its first rows whatever it may skip, since its header row is chosen among them. */
export const SAMPLE_ROWS = 30;

/** A cell with a value or a formula. */
export interface Cell {
  column: number;
  /** As displayed. */
  text: string;
  /** Without its equals sign. */
  formula: string | undefined;
}

/** A row with at least one cell. Its cells are in order. */
export interface Row {
  number: number;
  hidden: boolean;
  cells: Cell[];
  /** Those that come to light only with the row. */
  marks?: Mark[];
}

/** Something attached to a cell, or floating over it. */
export interface Mark extends Address {
  kind: "merged" | "link" | "comment" | "picture" | "chart" | "diagram" | "text box";
  text: string;
  /** Who wrote a comment. */
  author?: string;
  picture?: PicturePiece["picture"];
}

export interface Grid {
  /** Runs of columns, with both ends included. */
  hiddenColumns: [first: number, last: number][];
  /** How many rows stay in view as the sheet scrolls. */
  frozenRows: number;
  marks: Mark[];
  /** Batches of rows in order. Past the first `SAMPLE_ROWS`, those before `from` may be left out. */
  rows(from: number): AsyncIterable<Row[]> | Iterable<Row[]>;
  /** For a large sheet: the marks that the file keeps behind its rows. Call it once those are read. */
  lateMarks?(): Mark[];
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** It is one chart, with no cells. */
  isChart: boolean;
  /** The area that has values: `null` if none has, and `undefined` if finding out would be slow. */
  extent(): Promise<Area | null | undefined>;
  /** A row from which at least `count` rows follow, if there are that many. */
  startOfLast?(count: number): Promise<number>;
  open(): Promise<Grid>;
}

export interface Workbook {
  sheets: Sheet[];
  /** The names that formulas may use. One that has a `sheet` holds only in that sheet. */
  names: { name: string; formula: string; sheet?: string }[];
}
