// `@theus/read/bundled`, less what only the npm build can make: its worker as one script, and the imports of its assets.
import type { WasmLoader } from "../../kernels/wasm.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import type { ReadTool } from "../../tool/tool.ts";
import { loaderOf } from "./assets.ts";
import { workerEngine } from "./engine.ts";
import { serverTool } from "./tool.ts";

type Load<T> = () => Promise<{ default: T }>;

export function bundledEntry(
  assets: Record<string, Load<Uint8Array<ArrayBuffer>>>,
  script: Load<string>,
): { wasm: WasmLoader; createReadTool(options?: ReadToolOptions): ReadTool } {
  const wasm = loaderOf(async (name) => (await assets[name]()).default);
  const engine = workerEngine(async () => (await script()).default);
  return { wasm, createReadTool: (options = {}) => serverTool(options, wasm, engine) };
}
