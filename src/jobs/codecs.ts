import type { Assets } from "./job.ts";
import { perLoader, type WasmLoader } from "../kernels/wasm.ts";

const memories = new WeakMap<WasmLoader, WebAssembly.Memory[]>();

/** Like `perLoader`, for an instance whose memory counts towards `heldBytes`. */
export function codec<T extends { memory: WebAssembly.Memory }>(
  make: (assets: Assets) => Promise<T>,
): (assets: Assets) => Promise<T> {
  return perLoader(async (wasm) => {
    const made = await make(wasm as Assets);
    memories.set(wasm, [...memories.get(wasm) ?? [], made.memory]);
    return made;
  });
}

export function heldBytes(assets: Assets): number {
  return (memories.get(assets) ?? []).reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}

/** The options that make an Emscripten module use compiled code and keep quiet. */
export function emscriptenOptions(
  module: WebAssembly.Module,
  onInstance: (instance: WebAssembly.Instance) => void,
  adapt: (imports: WebAssembly.Imports) => void = () => {},
): object {
  return {
    print() {},
    printErr() {},
    // The glue would otherwise build a URL from `import.meta.url`, which a bundle may not have.
    locateFile: (name: string) => name,
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      adapt(imports);
      const instance = new WebAssembly.Instance(module, imports);
      onInstance(instance);
      receive(instance);
      return instance.exports;
    },
  };
}
