/**
 * Word documents: `.docx`, with its macro, template and Strict variants.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads a Word document as Markdown, only as far as a page needs. */
export const docx: Format = defineFormat({
  name: "docx",
  summary: "Word",
  takes: ["part"],
  detect: detects("docx"),
  load: () => import("./convert.ts"),
});
