/**
 * HEIC, AVIF, TIFF, BMP, ICO, JPEG XL and Photoshop images, all through one large decoder.
 *
 * @module
 */
import type { Format } from "../../format/format.ts";
import { GATE_ASSETS, LCMS } from "../../pictures/fit.ts";
import { MAGICK, measureJob, pagesJob } from "./jobs.ts";
import { kindOf } from "./signature.ts";

/** HEIC, AVIF, TIFF, BMP, ICO, JPEG XL and Photoshop images. */
export const moreImages: Format = {
  name: "picture",
  summary: "HEIC, TIFF",
  isPicture: true,
  unit: "page",
  takes: ["region", "pages"],
  jobs: [pagesJob, measureJob],
  assets: [...GATE_ASSETS, LCMS, MAGICK],
  detect: ({ isText, head }) => !isText && Boolean(kindOf(head)),
  load: () => import("./read.ts"),
};
