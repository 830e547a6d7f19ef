/**
 * OpenDocument presentations: `.odp` and its templates.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads slides as Markdown, with their notes and comments. */
export const odp: Format = defineFormat({
  name: "odp",
  takes: ["pages", "part"],
  detect: detects("odp"),
  load: () => import("./convert.ts"),
});
