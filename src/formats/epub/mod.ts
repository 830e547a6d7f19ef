/**
 * EPUB books.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { ANYDOC_WASM, type ConvertJob } from "../anydoc/job.ts";
import { detects } from "../office/kind.ts";

const job: ConvertJob = { name: "epub", load: async () => (await import("./work.ts")).work };

/** Reads a book as Markdown, in reading order. */
export const epub: Format = defineFormat({
  name: "epub",
  summary: "EPUB",
  takes: ["part"],
  detect: detects("epub"),
  jobs: [job],
  assets: [ANYDOC_WASM],
  load: async () => (await import("./converter.ts")).bookConverter(job),
});
