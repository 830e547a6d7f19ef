/**
 * Outlines of source code, Markdown, JSON and YAML. Any other read of such a file is left to the format of text.
 *
 * @module
 */
import { MIB } from "../../base/limits.ts";
import type { Format } from "../../format/format.ts";
import { outlineJob } from "./job.ts";
import { LANGUAGES } from "./languages.ts";

/** `view: "outline"` for source code, Markdown, JSON and YAML. */
export const source: Format = {
  name: "source",
  takes: ["encoding"],
  limits: { maxOutlineBytes: [4 * MIB, MIB / 2] },
  jobs: [outlineJob],
  detect: ({ input, extension, charset }) =>
    input.view === "outline" && !input.find && LANGUAGES.has(extension) && charset().then(Boolean),
  load: () => import("./read.ts"),
};
