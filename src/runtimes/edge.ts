/**
 * The Read tool for Cloudflare Workers and other workerd hosts. It must be bundled, as wrangler does.
 *
 * @module
 */
import type { Format } from "../format/format.ts";
import { foreign } from "../formats/foreign/mod.ts";
import { notebook } from "../formats/notebook/mod.ts";
import { text } from "../formats/text/mod.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { ReadToolOptions } from "../tool/options.ts";
import type { ReadTool } from "../tool/tool.ts";
import { image } from "./workerd/formats/image.ts";
import { pdf } from "./workerd/formats/pdf.ts";
import { svg } from "./workerd/formats/svg.ts";
import { edgeTool, loaderOf } from "./workerd/tool.ts";

export * from "../api.ts";

const FORMATS: readonly Format[] = [pdf, image, notebook, svg, text, foreign];

/** The bundled WebAssembly modules and fonts. */
export const wasm: WasmLoader = loaderOf(FORMATS);

/** Creates a Read tool with limits that fit 128 MB. It has no files until you pass a `fileSystem`. */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return edgeTool(options, FORMATS, wasm);
}
