import type { Format } from "../format/format.ts";
import type { Supplies } from "../jobs/codecs.ts";
import type { WasmLoader } from "../kernels/wasm.ts";

/** What a tool's formats and jobs load: what a format brings bundled, and else what the loader finds. */
export function suppliesOf(wasm: WasmLoader, formats: readonly Format[], fonts: readonly Uint8Array[]): Supplies {
  const bundled = (name: string): Promise<unknown> | undefined =>
    formats.find((format) => format.bundled?.[name])?.bundled?.[name]();
  let fontsKey: string | undefined;
  return {
    module: (name) => bundled(name) as Promise<WebAssembly.Module> | undefined ?? wasm.module(name),
    bytes: (name) => bundled(name) as Promise<Uint8Array> | undefined ?? wasm.bytes(name),
    fonts: () => Promise.resolve(fonts),
    // A font starts with a checksum of each of its tables, so its start tells it from any other.
    get fontsKey() {
      return fontsKey ??= fonts.map((font) => `${font.length}:${font.subarray(0, 512).join()}`).join(" ");
    },
  };
}
