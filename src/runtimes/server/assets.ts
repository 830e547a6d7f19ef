import { Buffer } from "node:buffer";
import fs from "node:fs";
import { KERNELS } from "../../../wasm/build/embedded.ts";
import { fileError } from "../../files/file_system.ts";
import type { WasmLoader } from "../../kernels/wasm.ts";
import { DEPENDENCIES } from "../../manifest.ts";
import { ownFile } from "./own_file.ts";
import { granted, isDeno } from "./sandbox.ts";

/** A package may keep a file out of its exports, and then it is found from the folder of one that is in them. */
function installedFile(dependency: string, file: string): string {
  // A module that Deno loaded by URL, as from JSR, has no package.json to resolve a bare name through.
  const remote = isDeno && !import.meta.url.startsWith("file:");
  const specifier = remote ? `npm:${dependency}@${DEPENDENCIES[dependency]}` : dependency;
  try {
    return import.meta.resolve(`${specifier}/${file}`);
  } catch {
    return new RegExp(`^.*/${dependency}/(\\d[^/]*/)?`).exec(import.meta.resolve(specifier))![0] + file;
  }
}

async function readAsset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const [, dependency, file] = /^((?:@[^/]+\/)?[^/]+)\/(.+)$/.exec(name)!;
  // The npm build holds the few files that it needs of the largest packages, and does not depend on those.
  const copy = ownFile(`../../../assets/${name}`);
  const { fileURLToPath } = await import("node:url");
  const path = fileURLToPath(dependency in DEPENDENCIES ? installedFile(dependency, file) : copy);
  if (!granted({ name: "read", path })) throw fileError("EACCES", `Deno needs --allow-read for ${path}`);
  return await fs.promises.readFile(path);
}

/** Takes the kernels from this package's own code, and all else from `read`. It compiles each module once. */
export function loaderOf(read: (name: string) => Promise<Uint8Array<ArrayBuffer>>): WasmLoader {
  const modules = new Map<string, Promise<WebAssembly.Module>>();
  async function compile(name: string): Promise<WebAssembly.Module> {
    if (!KERNELS[name]) return await WebAssembly.compile(await read(name));
    return new WebAssembly.Module(Buffer.from(KERNELS[name], "base64"));
  }
  return {
    module(name) {
      if (!modules.has(name)) modules.set(name, compile(name)).get(name)!.catch(() => modules.delete(name));
      return modules.get(name)!;
    },
    bytes: read,
  };
}

/** Takes the kernels from this package's own code, and the codecs and fonts from its installed dependencies. */
export const wasm: WasmLoader = loaderOf(readAsset);
