import type { WasmLoader } from "../kernels/wasm.ts";

/** What a tool lends to its jobs. */
export interface Supplies extends WasmLoader {
  /** The fonts that the user added. */
  fonts(): Promise<readonly Uint8Array[]>;
  /** The same for the same fonts, and empty for none. */
  fontsKey: string;
}

interface Instance {
  memory: WebAssembly.Memory;
}

/** The WebAssembly instances of one thread. They live from job to job, until the runner drops them all at once. */
export class Codecs implements WasmLoader {
  /** Those of the running job. */
  supplies: Supplies;
  readonly #instances = new Map<unknown, Promise<Instance>>();
  readonly #memories: WebAssembly.Memory[] = [];

  constructor(supplies: Supplies) {
    this.supplies = supplies;
  }

  module(name: string): Promise<WebAssembly.Module> {
    return this.supplies.module(name);
  }

  bytes(name: string): Promise<Uint8Array> {
    return this.supplies.bytes(name);
  }

  /** The fonts that the user added. */
  fonts(): Promise<readonly Uint8Array[]> {
    return this.supplies.fonts();
  }

  instance<T extends Instance>(make: (codecs: Codecs) => Promise<T>): Promise<T> {
    if (!this.#instances.has(make)) {
      this.#instances.set(make, make(this).then((made) => (this.#memories.push(made.memory), made)));
    }
    return this.#instances.get(make) as Promise<T>;
  }

  get heldBytes(): number {
    return this.#memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
  }
}

/** A loader of one instance, which is made on first use and replaced after a job fails. */
export function codec<T extends Instance>(make: (codecs: Codecs) => Promise<T>): (codecs: Codecs) => Promise<T> {
  return (codecs) => codecs.instance(make);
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
