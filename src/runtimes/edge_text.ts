/**
 * The edge entry without the image and PDF codecs, for a much smaller bundle.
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
import { edgeTool, loaderOf } from "./workerd/tool.ts";

export * from "../api.ts";

const FORMATS: readonly Format[] = [notebook, text, foreign];

/** The bundled text kernels. */
export const wasm: WasmLoader = loaderOf(FORMATS);

/** Creates a Read tool for text and notebooks. An image or a PDF is `unsupported_format`. */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return edgeTool(options, FORMATS, wasm);
}
