/**
 * The Read tool for Cloudflare Workers and other workerd hosts. It must be bundled, as wrangler does.
 *
 * @module
 */
import type { Format } from "../format/format.ts";
import { bzip2 } from "../formats/bzip2/mod.ts";
import { docx } from "../formats/docx/mod.ts";
import { foreign } from "../formats/foreign/mod.ts";
import { eml, msg } from "../formats/mail/mod.ts";
import { notebook } from "../formats/notebook/mod.ts";
import { odp } from "../formats/odp/mod.ts";
import { ods } from "../formats/ods/mod.ts";
import { odt } from "../formats/odt/mod.ts";
import { parquet } from "../formats/parquet/mod.ts";
import { pptx } from "../formats/pptx/mod.ts";
import { source } from "../formats/source/mod.ts";
import { tar } from "../formats/tar/mod.ts";
import { text } from "../formats/text/mod.ts";
import { xlsx } from "../formats/xlsx/mod.ts";
import { zstd } from "../formats/zstd/mod.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { ReadToolOptions } from "../tool/options.ts";
import type { ReadTool } from "../tool/tool.ts";
import { gzip } from "./workerd/formats/gzip.ts";
import { image } from "./workerd/formats/image.ts";
import { pdf } from "./workerd/formats/pdf.ts";
import { svg } from "./workerd/formats/svg.ts";
import { zip } from "./workerd/formats/zip.ts";
import { edgeTool, loaderOf } from "./workerd/tool.ts";

export * from "../api.ts";

/** Those that would add a megabyte or more are left for the `formats` option, bar the ones for pictures and PDFs. */
const FORMATS: readonly Format[] = [
  tar,
  docx,
  xlsx,
  pptx,
  ods,
  odt,
  odp,
  eml,
  msg,
  parquet,
  gzip,
  zstd,
  bzip2,
  zip,
  pdf,
  image,
  notebook,
  svg,
  source,
  text,
  foreign,
];

/** The bundled WebAssembly modules and fonts. */
export const wasm: WasmLoader = loaderOf(FORMATS);

/** Creates a Read tool with limits that fit 128 MB. It has no files until you pass a `fileSystem`. */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return edgeTool(options, FORMATS, wasm);
}
