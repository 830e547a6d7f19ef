import { memoryFiles } from "../../files/memory.ts";
import type { Engine } from "../../jobs/session.ts";
import { type Limits, MIB } from "../../base/limits.ts";
import type { ReadToolOptions, Settings } from "../../tool/options.ts";
import { buildTool, type ReadTool } from "../../tool/tool.ts";
import type { WasmLoader } from "../../kernels/wasm.ts";

/** What fits an isolate of 128 MB. */
const EDGE_LIMITS: Partial<Limits> = {
  maxImageEdge: 1280,
  maxImagePixels: 50_000_000,
  maxImageBytes: 12 * MIB,
  maxDecodeBytes: 40 * MIB,
  maxPdfBytes: 24 * MIB,
  maxNotebookBytes: 12 * MIB,
};

export function loaderOf(modules: Record<string, WebAssembly.Module>, fonts: WasmLoader["fonts"]): WasmLoader {
  return { module: (name) => Promise.resolve(modules[name]), fonts };
}

export function edgeTool(
  options: ReadToolOptions,
  wasm: WasmLoader,
  engineFor?: (settings: Settings) => Engine,
): ReadTool {
  const env = (name: string): string | undefined =>
    (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
  return buildTool(
    { ...options, fileSystem: options.fileSystem ?? memoryFiles({}), wasm: options.wasm ?? wasm },
    { limits: EDGE_LIMITS, env, shared: true },
    engineFor,
  );
}
