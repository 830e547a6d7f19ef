/**
 * PowerPoint 97-2003 presentations: `.ppt`, `.pps` and `.pot`.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { ANYDOC_WASM, type ConvertJob } from "../anydoc/job.ts";
import { detects } from "../office/kind.ts";

const job: ConvertJob = { name: "ppt", load: async () => (await import("./work.ts")).work };

/** Reads the text, notes and pictures of a PowerPoint 97-2003 presentation. */
export const ppt: Format = defineFormat({
  name: "ppt",
  detect: detects("ppt"),
  jobs: [job],
  assets: [ANYDOC_WASM],
  load: async () => (await import("../anydoc/converter.ts")).wholeConverter(job),
});
