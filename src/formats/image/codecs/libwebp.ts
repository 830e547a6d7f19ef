// icodec's SIMD build of libwebp. Its glue compiles code at run time, which the edge forbids, and copies every result;
// so the module is called directly, by its minified names, and its version is pinned.
import { codec, type Codecs } from "../../../jobs/codecs.ts";
import { instantiate } from "../../../kernels/wasm.ts";
import { invalidImage } from "../../../pictures/failures.ts";
import { heapImports } from "../../../pictures/heap.ts";
import type { Raster } from "../../../pictures/types.ts";

const MODULE = "icodec/webp-dec.wasm";
/** It hands its result over by two calls: one makes an array of the pixels, and the next an image of that. */
const MAKES_ARRAY = 2;

interface Exports {
  w: WebAssembly.Memory;
  /** Runs the constructors, which register `decode`. */
  x(): void;
  z: WebAssembly.Table;
  A(size: number): number;
  B(at: number): void;
}

interface Libwebp {
  memory: WebAssembly.Memory;
  /** Decodes a still. The pixels are good only during `use`. */
  decode(bytes: Uint8Array, use: (raster: Raster) => void): void;
}

function fail(): never {
  throw invalidImage("the WebP data is invalid");
}

export const loadLibwebp: (codecs: Codecs) => Promise<Libwebp> = codec(async (codecs) => {
  let invoke: (argument: number) => void;
  let pixels: Uint8Array;
  let receive: (raster: Raster) => void;
  const { copy, grow } = heapImports(() => memory);
  const names = WebAssembly.Module.imports(await codecs.module(MODULE)).map(({ name }) => name);
  const { w: memory, x: start, z: table, A: malloc, B: free }: Exports = await instantiate(codecs, MODULE, {
    ...Object.fromEntries(names.map((name) => [name, () => 0])),
    p: fail,
    u: fail,
    s: grow,
    t: copy,
    j(...[, , , , invoker, target]: number[]) {
      invoke = (argument) => table.get(invoker)!(target, argument);
    },
    h: (argumentCount: number) => argumentCount,
    i(...[caller, , , at]: number[]) {
      const words = new Uint32Array(memory.buffer, at, 6);
      if (caller === MAKES_ARRAY) pixels = new Uint8Array(memory.buffer, words[1], words[0]);
      else receive({ pixels, width: words[2], height: words[4] });
      return 0;
    },
  });
  start();

  return {
    memory,
    decode(bytes, use) {
      // A string of C++: its length, its bytes, and room for a NUL.
      const at = malloc(4 + bytes.length + 1) >>> 0 || fail();
      new DataView(memory.buffer).setUint32(at, bytes.length, true);
      new Uint8Array(memory.buffer).set(bytes, at + 4);
      let decoded = false;
      receive = (raster) => {
        decoded = true;
        use(raster);
      };
      invoke(at);
      free(at);
      if (!decoded) fail();
    },
  };
});
