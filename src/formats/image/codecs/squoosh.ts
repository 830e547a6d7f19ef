// jSquash's PNG and GIF decoders. Their own glue keeps one instance for good, which could be neither replaced after a
// trap nor shrunk, and it copies every result; so the modules are called directly, and their versions are pinned.
import { codec, type Codecs } from "../../../jobs/codecs.ts";
import type { Raster } from "../../../pictures/types.ts";
import { blamingTraps, invalidImage } from "../../../pictures/failures.ts";

interface Bindgen {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(size: number, align: number): number;
  __wbindgen_free(at: number, size: number, align: number): void;
  /** The PNG module leaves its result in a slot of a table, for the caller to free. */
  decode(at: number, size: number): number | [slot: number];
  __externref_table_dealloc(slot: number): void;
}

interface Squoosh {
  memory: WebAssembly.Memory;
  /** The pixels stay in the module's memory until the next call. */
  decode(bytes: Uint8Array): Raster;
}

function squoosh(module: WebAssembly.Module): Squoosh {
  let result: [at: number, size: number, width: number, height: number] | undefined;
  const receive = (...numbers: NonNullable<typeof result>): void => void (result = numbers);
  const fail = (): never => {
    throw invalidImage("its pixel data is invalid");
  };
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = /owned_?u8_?clamped/.test(name) ? receive : fail;
  }
  const bindgen = new WebAssembly.Instance(module, imports).exports as unknown as Bindgen;
  const { memory } = bindgen;

  return {
    memory,
    decode(bytes) {
      if (result) bindgen.__wbindgen_free(result[0], result[1], 1);
      result = undefined;
      // The callee frees this copy.
      const source = bindgen.__wbindgen_malloc(bytes.length, 1) >>> 0;
      new Uint8Array(memory.buffer).set(bytes, source);
      const returned = blamingTraps(() => bindgen.decode(source, bytes.length));
      if (Array.isArray(returned)) bindgen.__externref_table_dealloc(returned[0]);
      const [at, size, width, height] = result! as number[];
      return { pixels: new Uint8Array(memory.buffer, at >>> 0, size >>> 0), width, height };
    },
  };
}

export const loadPng: (codecs: Codecs) => Promise<Squoosh> = codec(async (codecs) =>
  squoosh(await codecs.module("@jsquash/png/codec/pkg/squoosh_png_bg.wasm"))
);

export const loadGif: (codecs: Codecs) => Promise<Squoosh> = codec(async (codecs) =>
  squoosh(await codecs.module("@discourse/gif/codec/pkg/squoosh_gif_bg.wasm"))
);
