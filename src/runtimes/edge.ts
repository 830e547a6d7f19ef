/**
 * The Read tool for Cloudflare Workers and other workerd hosts. It must be bundled, as wrangler does.
 *
 * @module
 */
import { inlineEngine } from "../jobs/inline.ts";
import type { ReadToolOptions } from "../tool/options.ts";
import type { ReadTool } from "../tool/tool.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import { loadFonts, mediaModules } from "./workerd/media_modules.js";
import { textModules } from "./workerd/text_modules.js";
import { edgeTool, loaderOf } from "./workerd/tool.ts";

export * from "../api.ts";

/** The bundled WebAssembly modules and fonts. */
export const wasm: WasmLoader = loaderOf({ ...textModules, ...mediaModules }, loadFonts);

/** Creates a Read tool with limits that fit 128 MB. It has no files until you pass a `fileSystem`. */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return edgeTool(options, wasm, inlineEngine);
}
