// jSquash's PNG codec and GIF decoder. Their own glue keeps one instance for good, which could be neither replaced after
// a trap nor shrunk, and it copies every result; so the modules are called directly, and their versions are pinned.
import { codec } from "../../../media/instances.ts";
import type { Assets, Size } from "../../../media/jobs.ts";
import type { Raster } from "./types.ts";

interface Bindgen {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(size: number, align: number): number;
  __wbindgen_free(at: number, size: number, align: number): void;
  decode(at: number, size: number): void;
  encode(result: number, at: number, size: number, ...rest: number[]): void;
}

/** A module whose latest result stays in its memory until the next call. */
class Squoosh {
  readonly #exports: Bindgen;
  readonly #slot: number;
  #result?: [at: number, size: number];
  #decoded?: Size;

  constructor(module: WebAssembly.Module) {
    const receive = (at: number, size: number, width: number, height: number): void => {
      this.#result = [at, size];
      this.#decoded = { width, height };
    };
    const fail = (): never => {
      throw new Error("its pixel data is invalid");
    };
    const imports: WebAssembly.Imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] = /owned_?u8_?clamped/.test(name) ? receive : fail;
    }
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Bindgen;
    this.#slot = this.#exports.__wbindgen_malloc(8, 4);
  }

  get memory(): WebAssembly.Memory {
    return this.#exports.memory;
  }

  /** Copies in the bytes, which the callee frees. They must not be this module's last result. */
  #pass(bytes: Uint8Array): [at: number, size: number] {
    if (this.#result) this.#exports.__wbindgen_free(...this.#result, 1);
    this.#result = undefined;
    const at = this.#exports.__wbindgen_malloc(bytes.length, 1) >>> 0;
    new Uint8Array(this.memory.buffer).set(bytes, at);
    return [at, bytes.length];
  }

  #taken(): Uint8Array {
    this.#result ??= [...new Uint32Array(this.memory.buffer, this.#slot, 2)] as [number, number];
    return new Uint8Array(this.memory.buffer, this.#result[0] >>> 0, this.#result[1] >>> 0);
  }

  decode(bytes: Uint8Array): Raster {
    this.#exports.decode(...this.#pass(bytes));
    return { pixels: this.#taken(), ...this.#decoded! };
  }

  encodePng({ pixels, width, height }: Raster): Uint8Array {
    this.#exports.encode(this.#slot, ...this.#pass(pixels), width, height, 8);
    return this.#taken();
  }
}

export type PngCodec = Pick<Squoosh, "decode" | "encodePng">;

export const loadPng: (assets: Assets) => Promise<PngCodec> = codec(async (assets) =>
  new Squoosh(await assets.module("png"))
);

export const loadGif: (assets: Assets) => Promise<Pick<Squoosh, "decode">> = codec(async (assets) =>
  new Squoosh(await assets.module("gif"))
);
