import fs from "node:fs";
import { KERNELS } from "../../../wasm/build/embedded.ts";
import { fileError } from "../../files/file_system.ts";
import { DEPENDENCIES } from "../../manifest.ts";
import type { CodecName, WasmLoader } from "../../kernels/wasm.ts";
import { granted, isDeno } from "./sandbox.ts";

const CODECS: Record<CodecName, [dependency: string, file: string]> = {
  jpegDecoder: ["@cwasm/jpeg-turbo", "jpeg-turbo.wasm"],
  png: ["@jsquash/png", "codec/pkg/squoosh_png_bg.wasm"],
  gif: ["@discourse/gif", "codec/pkg/squoosh_gif_bg.wasm"],
  webp: ["@jsquash/webp", "codec/dec/webp_dec.wasm"],
  resvg: ["@resvg/resvg-wasm", "index_bg.wasm"],
  pdfium: ["@embedpdf/pdfium", "pdfium.wasm"],
};
/** Never called. Deno installs only the packages that a module names, and from these only files are taken. */
export const FILE_ONLY_DEPENDENCIES = (): unknown[] => [
  import("@cwasm/jpeg-turbo/package.json", { with: { type: "json" } }),
  import("@discourse/gif/package.json", { with: { type: "json" } }),
  import("@jsquash/png/package.json", { with: { type: "json" } }),
  import("dejavu-fonts-ttf/package.json", { with: { type: "json" } }),
];

async function readAsset(dependency: string, file: string): Promise<Uint8Array<ArrayBuffer>> {
  const { fileURLToPath } = await import("node:url");
  // A module that Deno loaded by URL, as from JSR, has no package.json to resolve a bare name through.
  const remote = isDeno && !import.meta.url.startsWith("file:");
  const path = fileURLToPath(
    import.meta.resolve(`${remote ? `npm:${dependency}@${DEPENDENCIES[dependency]}` : dependency}/${file}`),
  );
  if (!granted({ name: "read", path })) throw fileError("EACCES", `Deno needs --allow-read for ${path}`);
  return await fs.promises.readFile(path);
}

async function compile(name: string): Promise<WebAssembly.Module> {
  if (!KERNELS[name]) return await WebAssembly.compile(await readAsset(...CODECS[name as CodecName]));
  return new WebAssembly.Module(Uint8Array.from(atob(KERNELS[name]), (character) => character.charCodeAt(0)));
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Takes the kernels from this package's own code, and the codecs and fonts from its installed dependencies. */
export const wasm: WasmLoader = {
  module(name) {
    if (!modules.has(name)) modules.set(name, compile(name)).get(name)!.catch(() => modules.delete(name));
    return modules.get(name)!;
  },
  fonts: async () => [await readAsset("dejavu-fonts-ttf", "ttf/DejaVuSans.ttf")],
};
