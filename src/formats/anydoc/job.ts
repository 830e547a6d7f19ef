import type { Piece } from "../../format/pieces.ts";
import type { Job } from "../../jobs/job.ts";

export const ANYDOC_WASM = "@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm";

/** A whole document, as plain data. */
export interface Converted {
  pieces: Piece[];
  /** Sentences for the notice. */
  notes: string[];
  /** About how much memory it takes. */
  bytes: number;
}

/** Converts a file of one format. */
export type ConvertJob = Job<null, Converted>;
