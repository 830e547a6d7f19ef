/**
 * Excel's binary workbooks: xls and xlsb.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";
import { binaryJob } from "./job.ts";

const MB = 1024 * 1024;

/** The library takes about twenty times a workbook's size in memory. */
const traits = { takes: ["part"], jobs: [binaryJob], limits: { maxBinaryWorkbookBytes: [64 * MB, 3 * MB] } } as const;

/** Reads an Excel 5 to 2003 workbook as its sheets, a row to a line. `part` names a sheet. */
export const xls: Format = defineFormat({
  ...traits,
  name: "xls",
  detect: detects("xls"),
  load: async () => ({ convert: (await import("./convert.ts")).convertXls }),
});

/** Reads an xlsb workbook as its sheets, a row to a line. `part` names a sheet. */
export const xlsb: Format = defineFormat({
  ...traits,
  name: "xlsb",
  detect: detects("xlsb"),
  load: async () => ({ convert: (await import("./convert.ts")).convertXlsb }),
});
