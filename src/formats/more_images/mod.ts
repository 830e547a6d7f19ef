/**
 * HEIC, AVIF, TIFF, BMP, ICO, JPEG XL and Photoshop images, all through one large decoder.
 *
 * @module
 */
import type { Format } from "../../format/format.ts";
import { GATE_ASSETS, LCMS } from "../../pictures/fit.ts";
import { MAGICK, measureJob, pagesJob } from "./jobs.ts";
import { kindOf } from "./signature.ts";

/** A camera's raw file starts as a TIFF, whose first page is at best a thumbnail. */
const CAMERA_RAW = /^(3fr|arw|cr2|dcr|dng|erf|iiq|mos|nef|nrw|pef|sr2|srw)$/;

/** HEIC, AVIF, TIFF, BMP, ICO, JPEG XL and Photoshop images. */
export const moreImages: Format = {
  name: "picture",
  summary: "HEIC, TIFF",
  isPicture: true,
  unit: "page",
  takes: ["region", "pages"],
  jobs: [pagesJob, measureJob],
  assets: [...GATE_ASSETS, LCMS, MAGICK],
  detect: ({ isText, head, extension }) => !isText && !CAMERA_RAW.test(extension) && Boolean(kindOf(head)),
  load: () => import("./read.ts"),
};
