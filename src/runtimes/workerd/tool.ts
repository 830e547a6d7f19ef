import { memoryFiles } from "../../files/memory.ts";
import type { Format } from "../../format/format.ts";
import { inlineEngine } from "../../jobs/inline.ts";
import type { WasmLoader } from "../../kernels/wasm.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import { buildTool, type ReadTool } from "../../tool/tool.ts";
import { textModules } from "./text_modules.js";

/** A loader of the text kernels, and of what these formats bring bundled. */
export function loaderOf(formats: readonly Format[]): WasmLoader {
  async function find<T>(name: string): Promise<T> {
    const found = textModules[name] ?? await formats.find(({ bundled }) => bundled?.[name])?.bundled?.[name]();
    if (!found) throw new Error(`${name} is not in this bundle; import its format from @theus/read/edge/`);
    return found as T;
  }
  return { module: find, bytes: find };
}

export function edgeTool(options: ReadToolOptions, formats: readonly Format[], wasm: WasmLoader): ReadTool {
  const env = (name: string): string | undefined =>
    (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
  return buildTool(
    { ...options, fileSystem: options.fileSystem ?? memoryFiles({}), wasm: options.wasm ?? wasm },
    { formats, engine: inlineEngine, env, isEdge: true },
  );
}
