const PAGE_BYTES = 65_536;

/** The two imports through which an Emscripten module works its memory, for one that is called without its glue. */
export function heapImports(memoryOf: () => WebAssembly.Memory): {
  copy(to: number, from: number, length: number): void;
  grow(size: number): boolean;
} {
  return {
    copy: (to, from, length) => void new Uint8Array(memoryOf().buffer).copyWithin(to, from, from + length),
    grow(size) {
      try {
        memoryOf().grow(Math.ceil(((size >>> 0) - memoryOf().buffer.byteLength) / PAGE_BYTES));
        return true;
      } catch {
        return false;
      }
    },
  };
}
