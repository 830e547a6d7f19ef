/**
 * PowerPoint presentations: `.pptx`, with its macro, template, show and Strict variants.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads slides as Markdown, in show order, with their notes and comments. */
export const pptx: Format = defineFormat({
  name: "pptx",
  summary: "PowerPoint",
  takes: ["pages", "part"],
  detect: detects("pptx"),
  load: () => import("./convert.ts"),
});
