/**
 * tar archives, plain or inside any compression that the tool reads.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { isHeader } from "./header.ts";

/** Lists a tar archive, and reads its members by `part`. */
export const tar: Format = defineFormat({
  name: "tar",
  summary: "tar",
  takes: ["part"],
  streams: true,
  detect: ({ head, extension }) =>
    isHeader(head) || extension === "tar" && head.length >= 1024 && head.every((byte) => byte === 0),
  load: () => import("./converter.ts"),
});
