/**
 * Excel workbooks: xlsx, with its macro, template and Strict variants.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads a workbook as its sheets, a row to a line. `part` names a sheet. */
export const xlsx: Format = defineFormat({
  name: "xlsx",
  summary: "Excel",
  takes: ["part"],
  detect: detects("xlsx"),
  load: () => import("./convert.ts"),
});
