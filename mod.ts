/**
 * The runtime-agnostic core of the Read tool. Most programs want `@theus/read/deno`, `/node`, `/bun` or `/edge`,
 * which export the same names with files and WebAssembly filled in.
 *
 * @module
 */
import { FORMATS } from "./src/formats/all.ts";
import { inlineEngine } from "./src/jobs/inline.ts";
import type { CoreOptions } from "./src/tool/options.ts";
import { buildTool, type ReadTool } from "./src/tool/tool.ts";

export * from "./src/api.ts";

/**
 * Creates a Read tool from a file system and a WebAssembly loader. All work runs on the calling thread.
 *
 * @example
 * ```ts
 * import { createReadTool, memoryFiles } from "@theus/read";
 * import { wasm } from "@theus/read/deno";
 *
 * const tool = createReadTool({ fileSystem: memoryFiles({ "/a.txt": "hello" }), wasm });
 * console.log(await tool.read({ file_path: "/a.txt" }));
 * ```
 */
export function createReadTool(options: CoreOptions): ReadTool {
  return buildTool(options, { formats: FORMATS, engine: inlineEngine });
}
