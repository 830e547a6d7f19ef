/**
 * OpenDocument spreadsheets: ods.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";

/** Reads an OpenDocument spreadsheet as its sheets, a row to a line. `part` names a sheet. */
export const ods: Format = defineFormat({
  name: "ods",
  takes: ["part"],
  detect: detects("ods"),
  load: () => import("./convert.ts"),
});
