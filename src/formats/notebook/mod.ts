/**
 * Jupyter notebooks, as cells with their outputs and pictures.
 *
 * @module
 */
import { MIB } from "../../base/limits.ts";
import type { Format } from "../../format/format.ts";

/** Jupyter notebooks. */
export const notebook: Format = {
  name: "notebook",
  summary: "Jupyter notebooks",
  unit: "cell",
  takes: ["encoding"],
  limits: { maxNotebookBytes: [256 * MIB, 12 * MIB] },
  detect: ({ extension, input, head, charset }) =>
    extension === "ipynb" && input.view !== "text" &&
    charset().then((found) => found !== undefined && head.length > found.bom),
  load: () => import("./read.ts"),
};
