/**
 * Files compressed with xz.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";

/** Reads an `.xz` file as the file that it holds, where the runtime can compile WebAssembly. */
export const xz: Format = defineFormat({
  name: "xz",
  summary: "xz",
  streams: true,
  detect: ({ head }) => hasSignature(head, "\xfd7zXZ\0"),
  load: async () => (await import("./decode.ts")).converter,
});
