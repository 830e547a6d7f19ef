import type { Region } from "../../base/input.ts";
import type { Job } from "../../jobs/job.ts";
import type { Fit, Gated } from "../../pictures/types.ts";

export const RESVG = "@resvg/resvg-wasm/index_bg.wasm";
export const FONT = "dejavu-fonts-ttf/ttf/DejaVuSans.ttf";

export interface DrawingWanted {
  fit: Fit;
  region?: Region;
}

export const drawJob: Job<DrawingWanted, Gated> = {
  name: "svg",
  load: async () => (await import("./draw.ts")).gateSvg,
};
