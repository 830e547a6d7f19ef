/**
 * The edge entry without the image and PDF codecs, for a much smaller bundle.
 *
 * @module
 */
import type { ReadToolOptions } from "../tool/options.ts";
import type { ReadTool } from "../tool/tool.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import { textModules } from "./workerd/text_modules.js";
import { edgeTool, loaderOf } from "./workerd/tool.ts";

export * from "../api.ts";

/** The bundled text kernels. */
export const wasm: WasmLoader = loaderOf(textModules, () => Promise.resolve([]));

/** Creates a Read tool for text and notebooks. An image or a PDF is `unsupported_format`. */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return edgeTool(options, wasm);
}
