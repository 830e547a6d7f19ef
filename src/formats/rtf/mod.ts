/**
 * Rich Text Format documents.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { ANYDOC_WASM, type ConvertJob } from "../anydoc/job.ts";
import { hasSignature } from "../gzip/signature.ts";

const job: ConvertJob = { name: "rtf", load: async () => (await import("./work.ts")).work };

/** Reads an RTF document as Markdown. */
export const rtf: Format = defineFormat({
  name: "rtf",
  summary: "RTF",
  detect: ({ head }) => hasSignature(head, "{\\rtf"),
  jobs: [job],
  assets: [ANYDOC_WASM],
  load: async () => (await import("../anydoc/converter.ts")).wholeConverter(job),
});
