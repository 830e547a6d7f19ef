import type { Region } from "../../base/input.ts";
import type { Job } from "../../jobs/job.ts";
import type { Fit, Gated } from "../../pictures/types.ts";

export const RESVG = "@resvg/resvg-wasm/index_bg.wasm";
export const FONT = "dejavu-fonts-ttf/ttf/DejaVuSans.ttf";

export interface DrawingWanted {
  fit: Fit;
  region?: Region;
}

/** Where a drawing differs from a browser's. */
export interface Gaps {
  /** Labels with characters that no font has. */
  undrawn: string[];
  /** Labels that were HTML. */
  html: string[];
  /** Pictures that were not loaded. */
  links: string[];
  /** CSS variables that may have been given the wrong value. */
  variables: string[];
}

export interface Drawn extends Gated {
  gaps: Gaps;
}

export const drawJob: Job<DrawingWanted, Drawn> = {
  name: "svg",
  load: async () => (await import("./draw.ts")).gateSvg,
};
