/**
 * Text in any encoding, as numbered lines. It claims whatever is not binary, so it is listed after other formats.
 *
 * @module
 */
import type { Format } from "../../format/format.ts";
import { readText } from "./read.ts";

/** Text in any encoding. */
export const text: Format = {
  name: "text",
  summary: "text",
  takes: ["encoding"],
  streams: true,
  showsRaw: true,
  detect: async (probe) => probe.isText || await probe.charset() !== undefined,
  load: () =>
    Promise.resolve({
      read: readText,
      async *passages(reading, needle) {
        yield* (await import("./passages.ts")).passagesOf(reading, needle);
      },
    }),
};
