// `@theus/read/bundled`, less what only the npm build can make: its worker as one script, and the imports of its assets.
import { Buffer } from "node:buffer";
import type { WasmLoader } from "../../kernels/wasm.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import type { ReadTool } from "../../tool/tool.ts";
import { loaderOf } from "./assets.ts";
import { workerEngine } from "./engine.ts";
import { serverTool } from "./tool.ts";

type Load<T> = () => Promise<{ default: T }>;

let loading = 0;
const fromBase64 = (text: string): Uint8Array => Buffer.from(text, "base64");

/** Unless it is given a target, esbuild decodes bytes with a method that Node has only from version 25. */
async function withFromBase64<T>(load: () => Promise<T>): Promise<T> {
  if ((Reflect.get(Uint8Array, "fromBase64") ?? fromBase64) !== fromBase64) return await load();
  loading++;
  Reflect.set(Uint8Array, "fromBase64", fromBase64);
  try {
    return await load();
  } finally {
    if (--loading === 0) Reflect.deleteProperty(Uint8Array, "fromBase64");
  }
}

export function bundledEntry(
  assets: Record<string, Load<Uint8Array<ArrayBuffer>>>,
  script: Load<string>,
): { wasm: WasmLoader; createReadTool(options?: ReadToolOptions): ReadTool } {
  const wasm = loaderOf(async (name) => (await withFromBase64(assets[name])).default);
  const engine = workerEngine(async () => (await script()).default);
  return { wasm, createReadTool: (options = {}) => serverTool(options, wasm, engine) };
}
