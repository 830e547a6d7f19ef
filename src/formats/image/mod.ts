/**
 * PNG, JPEG, GIF and WebP images.
 *
 * @module
 */
import type { Format } from "../../format/format.ts";
import { GATE_ASSETS, LCMS } from "../../pictures/fit.ts";
import { gateJob, measureJob } from "./jobs.ts";

/** PNG, JPEG, GIF and WebP images. */
export const image: Format = {
  name: "image",
  summary: "images",
  isPicture: true,
  takes: ["region"],
  jobs: [gateJob, measureJob],
  assets: [
    ...GATE_ASSETS,
    LCMS,
    "@cwasm/jpeg-turbo/jpeg-turbo.wasm",
    "@discourse/gif/codec/pkg/squoosh_gif_bg.wasm",
    "@jsquash/png/codec/pkg/squoosh_png_bg.wasm",
    "icodec/webp-dec.wasm",
  ],
  detect: ({ isText, head }) =>
    !isText && import("./signature.ts").then(({ rasterFormatOf }) => Boolean(rasterFormatOf(head))),
  load: () => import("./read.ts"),
};
