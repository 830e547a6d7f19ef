/**
 * Files compressed with bzip2.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { blockJob } from "./job.ts";
import { startsStream } from "./markers.ts";

/** Reads a `.bz2` file as the file that it holds. */
export const bzip2: Format = defineFormat({
  name: "bzip2",
  summary: "bz2",
  streams: true,
  jobs: [blockJob],
  detect: ({ head }) => startsStream(head),
  load: async () => (await import("./decode.ts")).converter,
});
