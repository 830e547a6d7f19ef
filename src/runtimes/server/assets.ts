import fs from "node:fs";
import { KERNELS } from "../../../wasm/build/embedded.ts";
import { fileError } from "../../files/file_system.ts";
import { DEPENDENCIES } from "../../manifest.ts";
import type { WasmLoader } from "../../kernels/wasm.ts";
import { granted, isDeno } from "./sandbox.ts";

/** In a bundle every module has the bundle's address. */
export const isBundled: boolean = !/\/runtimes\/server\/assets\.[jt]s$/.test(import.meta.url);

export function bundledByMistake(): Error {
  return new Error(`This program is bundled, so it must import "@theus/read/bundled", or leave "@theus/read" external`);
}

/** A package may keep a file out of its exports, and then it is found from the folder of one that is in them. */
function locate(specifier: string, dependency: string, file: string): string {
  try {
    return import.meta.resolve(`${specifier}/${file}`);
  } catch {
    const main = import.meta.resolve(specifier);
    const folder = new RegExp(`^.*/${dependency}/(\\d[^/]*/)?`).exec(main)![0];
    return folder + file;
  }
}

async function readAsset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  if (isBundled) throw bundledByMistake();
  const [, dependency, file] = /^((?:@[^/]+\/)?[^/]+)\/(.+)$/.exec(name)!;
  const { fileURLToPath } = await import("node:url");
  // A module that Deno loaded by URL, as from JSR, has no package.json to resolve a bare name through.
  const remote = isDeno && !import.meta.url.startsWith("file:");
  const specifier = remote ? `npm:${dependency}@${DEPENDENCIES[dependency]}` : dependency;
  const path = fileURLToPath(locate(specifier, dependency, file));
  if (!granted({ name: "read", path })) throw fileError("EACCES", `Deno needs --allow-read for ${path}`);
  return await fs.promises.readFile(path);
}

async function compile(name: string): Promise<WebAssembly.Module> {
  if (!KERNELS[name]) return await WebAssembly.compile(await readAsset(name));
  return new WebAssembly.Module(Uint8Array.from(atob(KERNELS[name]), (character) => character.charCodeAt(0)));
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Takes the kernels from this package's own code, and the codecs and fonts from its installed dependencies. */
export const wasm: WasmLoader = {
  module(name) {
    if (!modules.has(name)) modules.set(name, compile(name)).get(name)!.catch(() => modules.delete(name));
    return modules.get(name)!;
  },
  bytes: readAsset,
};
