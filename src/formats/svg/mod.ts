/**
 * SVG, drawn as a picture. Asked for by line, or for a model without images, it is left to be read as text.
 *
 * @module
 */
import { isRanged } from "../../base/input.ts";
import type { Format } from "../../format/format.ts";
import { GATE_ASSETS } from "../../pictures/fit.ts";
import { drawJob, FONT, RESVG } from "./jobs.ts";

/** SVG drawings. */
export const svg: Format = {
  name: "svg",
  summary: "SVG",
  isPicture: true,
  takes: ["region", "encoding"],
  jobs: [drawJob],
  assets: [...GATE_ASSETS, RESVG, FONT],
  detect({ name, extension, head, input, model, charset }) {
    if (!name) return /<([\w.-]+:)?svg[\s>/]/.test(new TextDecoder().decode(head.subarray(0, 8192)));
    const isDrawn = extension === "svg" && model.images && !input.view && !input.find && !isRanged(input);
    return isDrawn && charset().then(Boolean);
  },
  load: () => import("./read.ts"),
};
