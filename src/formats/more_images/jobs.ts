import type { Job } from "../../jobs/job.ts";
import type { Gated, Size } from "../../pictures/types.ts";
import type { ViewWanted } from "../image/jobs.ts";
import type { Kind } from "./signature.ts";

export const MAGICK = "@imagemagick/magick-wasm/magick.wasm";

export interface PagesWanted extends ViewWanted {
  kind: Kind;
  /** Those that the file lacks are skipped. */
  pages: number[];
  /** Base64 characters in all. The pages stop before they pass it. */
  maxBase64?: number;
}

export interface DrawnPages {
  pageCount: number;
  pages: (Gated & { page: number; isMeasured: boolean })[];
}

export const pagesJob: Job<PagesWanted, DrawnPages> = {
  name: "picture pages",
  load: async () => (await import("./decode.ts")).gatePages,
};

/** It gives the size of the first page. */
export const measureJob: Job<{ kind: Kind }, Size & { pageCount: number }> = {
  name: "picture size",
  load: async () => (await import("./decode.ts")).measure,
};
