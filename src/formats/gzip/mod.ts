/**
 * Files compressed with gzip.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { GZIP_SIGNATURE, hasSignature } from "./signature.ts";

/** Reads a `.gz` file as the file that it holds. */
export const gzip: Format = defineFormat({
  name: "gzip",
  summary: "gz",
  streams: true,
  assets: ["inflate"],
  detect: ({ head }) => hasSignature(head, GZIP_SIGNATURE),
  load: async () => (await import("./decode.ts")).converter,
});
