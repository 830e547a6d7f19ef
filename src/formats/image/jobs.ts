import type { Region } from "../../base/input.ts";
import type { Job } from "../../jobs/job.ts";
import type { Fit, Gated, Size } from "../../pictures/types.ts";
import type { RasterFormat } from "./signature.ts";

export const measureJob: Job<{ format: RasterFormat }, Size> = {
  name: "image size",
  load: async () => (await import("./header.ts")).measureImage,
};

export interface ViewWanted {
  fit: Fit;
  region?: Region;
}

export interface ImageWanted extends ViewWanted {
  format: RasterFormat;
}

export const gateJob: Job<ImageWanted, Gated> = {
  name: "image",
  load: async () => (await import("./raster.ts")).gateImage,
};
