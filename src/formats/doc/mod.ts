/**
 * Word 97-2003 documents: `.doc` and `.dot`.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { ANYDOC_WASM, type ConvertJob } from "../anydoc/job.ts";
import { detects } from "../office/kind.ts";

const job: ConvertJob = { name: "doc", load: async () => (await import("./work.ts")).work };

/** Reads a Word 97-2003 document as Markdown. */
export const doc: Format = defineFormat({
  name: "doc",
  detect: detects("doc"),
  jobs: [job],
  assets: [ANYDOC_WASM],
  load: async () => (await import("../anydoc/converter.ts")).wholeConverter(job),
});
