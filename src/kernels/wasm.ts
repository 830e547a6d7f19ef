/**
 * Supplies WebAssembly and other files. A name is `package/path` for a dependency's file, or else one of this
 * package's kernels. Nothing is asked for until a read needs it.
 */
export interface WasmLoader {
  /** Compiles or finds one module. A text read asks only for `lines` and `tokens`. */
  module(name: string): Promise<WebAssembly.Module>;
  /** Reads a file that is no module, such as a font. */
  bytes(name: string): Promise<Uint8Array>;
}

/** Makes one value for each loader, on first use, which lives as long as the loader. A failure is not kept, so the next use tries again. */
export function perLoader<T>(make: (wasm: WasmLoader) => Promise<T>): (wasm: WasmLoader) => Promise<T> {
  const made = new WeakMap<WasmLoader, Promise<T>>();
  return (wasm) => {
    let value = made.get(wasm);
    if (!value) {
      made.set(wasm, value = make(wasm));
      value.catch(() => made.delete(wasm));
    }
    return value;
  };
}

/** The exports of a kernel whose caller owns its memory. */
export interface Kernel {
  memory: WebAssembly.Memory;
  base(): number;
}

/** Slack that SIMD loads and stores may touch after a buffer. */
export const SIMD_SLACK = 64;

/** A view of a kernel's first `length` free bytes. It is good until the kernel is next used. */
export function workspace(kernel: Kernel, length: number): Uint8Array {
  const missing = kernel.base() + length + SIMD_SLACK - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / 65536));
  return new Uint8Array(kernel.memory.buffer, kernel.base(), length);
}

/** Supplies each import by its name alone, whichever module it is listed under. */
export async function instantiate<T>(
  wasm: WasmLoader,
  name: string,
  functions: WebAssembly.ModuleImports = {},
): Promise<T> {
  const compiled = await wasm.module(name);
  const imports = WebAssembly.Module.imports(compiled).map(({ module }) => [module, functions]);
  return new WebAssembly.Instance(compiled, Object.fromEntries(imports)).exports as T;
}
