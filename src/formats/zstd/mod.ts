/**
 * Files compressed with Zstandard.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { frameKind } from "./frame_kind.ts";

/** Reads a `.zst` file as the file that it holds. */
export const zstd: Format = defineFormat({
  name: "zstd",
  summary: "zst",
  streams: true,
  // Other formats, such as LZ4, have skippable frames too.
  detect: ({ head, extension }) =>
    frameKind(head) === "data" || frameKind(head) === "skippable" && /zst/.test(extension),
  load: async () => (await import("./decode.ts")).converter,
});
