// The result for a notebook.
import type { Picture, ResultBase } from "./results.ts";

/** One output of a notebook cell. */
export interface NotebookOutput {
  /** `stream`, `execute_result`, `display_data` or `error`. */
  outputType: string;
  /** Its text, or a note about its picture or about what is not shown. */
  text?: string;
  /** Set when `text` is a note of this tool, and not from the file. */
  isNote?: true;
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
  /** Set when `text` is a note of this tool, and not from the file. */
  isNote?: true;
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
  /** Why the cell could not be parsed. It then counts as `raw`, and `source` is its JSON. */
  flaw?: string;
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
