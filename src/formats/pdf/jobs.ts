import type { Region } from "../../base/input.ts";
import type { Picture } from "../../base/results.ts";
import type { Job } from "../../jobs/job.ts";
import type { Fit } from "../../pictures/types.ts";
import type { Bookmark } from "./wording.ts";

export interface Inspection {
  pageCount: number;
  outline: Bookmark[];
  /** Set if `whole` was asked for and the file can be sent as it is. */
  base64?: string;
}

export const inspectJob: Job<{ whole: boolean }, Inspection> = {
  name: "pdf inspection",
  byRange: true,
  load: async () => (await import("./inspect.ts")).inspectPdf,
};

/** Pages past the end are left out. Without `fit` nothing is drawn, and it stops after `enoughText` characters. */
export interface PagesWanted {
  pages: number[];
  fit?: Fit;
  region?: Region;
  enoughText?: number;
}

export interface ExtractedPage {
  page: number;
  text: string;
  image?: Picture;
  missingGlyphs?: boolean;
}

export interface Extraction {
  pageCount: number;
  pages: ExtractedPage[];
}

export const pagesJob: Job<PagesWanted, Extraction> = {
  name: "pdf pages",
  byRange: true,
  load: async () => (await import("./pages.ts")).extractPages,
};
