/**
 * The Read tool for Bun, with the local disk and WebAssembly loading filled in.
 *
 * @module
 */
export * from "../api.ts";
export { wasm } from "./server/assets.ts";
export { diskFiles } from "./server/disk.ts";
export { createReadTool } from "./server/tool.ts";
