/**
 * OpenDocument texts: `.odt` and its templates.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads an OpenDocument text as Markdown, only as far as a page needs. */
export const odt: Format = defineFormat({
  name: "odt",
  summary: "OpenDocument",
  takes: ["part"],
  detect: detects("odt"),
  load: () => import("./convert.ts"),
});
