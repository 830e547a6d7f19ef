/**
 * 7-Zip archives.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";
import { extractJob, LIBARCHIVE_WASM, listJob } from "./jobs.ts";

/** Lists a `.7z` archive, and reads its members by `part`. */
export const sevenZip: Format = defineFormat({
  name: "7z",
  summary: "7z",
  takes: ["part"],
  notOnEdge: true,
  jobs: [listJob, extractJob],
  assets: [LIBARCHIVE_WASM],
  detect: ({ head }) => hasSignature(head, "7z\xbc\xaf\x27\x1c"),
  load: () => import("./converter.ts"),
});
