// anydoc's WebAssembly. Its own glue keeps one instance for good, which could be neither replaced after a trap nor
// shrunk; so the module is called directly, and its version is pinned.
import type { Document } from "@firecrawl/anydoc-wasm";
import { viewOf } from "../../base/bytes.ts";
import { messageOf, ReadError } from "../../base/errors.ts";
import { plain } from "../../base/quote.ts";
import { documentPassword, invalidDocument } from "../../format/failures.ts";
import { codec } from "../../jobs/codecs.ts";
import type { JobContext } from "../../jobs/job.ts";
import { ANYDOC_WASM } from "./job.ts";

/** The module's numbers for the formats that we give it. */
const FORMATS = { doc: 0, ppt: 4, rtf: 6, epub: 7 };
/** The handles just under this one stand for `undefined`, `null`, `true` and `false`. */
const FIRST_HANDLE = 1028;

interface Exports {
  memory: WebAssembly.Memory;
  /** Allocates. */
  __wbindgen_export(size: number, align: number): number;
  toDocument(result: number, at: number, size: number, format: number): void;
}

const loadLibrary = codec(async (codecs) => {
  // The module builds its result out of JavaScript values, which it knows by their places here.
  // deno-lint-ignore no-explicit-any
  const values: any[] = [...Array(FIRST_HANDLE - 3), null, true, false];
  const free: number[] = [];
  function hold(value: unknown): number {
    const handle = free.pop() ?? values.length;
    values[handle] = value;
    return handle;
  }
  function take(handle: number): unknown {
    const value = values[handle];
    if (handle >= FIRST_HANDLE) {
      values[handle] = undefined;
      free.push(handle);
    }
    return value;
  }
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const bytes = (at: number, size: number) =>
    new Uint8Array(exports.memory.buffer as ArrayBuffer, at >>> 0, size >>> 0);
  const text = (at: number, size: number): string => decoder.decode(bytes(at, size));
  const fail = (): never => {
    throw new WebAssembly.RuntimeError("the converter gave up");
  };

  const functions: Record<string, (a: number, b: number, c: number) => unknown> = {
    __wbg_from_13e323c65fc8f464: (list) => hold(Array.from(values[list])),
    __wbg_getRandomValues_cc7f052a444bb2ce: (at, size) => void crypto.getRandomValues(bytes(at, size)),
    __wbg_new_32b398fb48b6d94a: () => hold([]),
    __wbg_new_b667d279fd5aa943: (at, size) => hold(new Error(text(at, size))),
    __wbg_new_cd45aabdf6073e84: (view) => hold(values[view].slice()),
    __wbg_new_da52cf8fe3429cb2: () => hold({}),
    __wbg_push_d2ae3af0c1217ae6: (list, item) => values[list].push(values[item]),
    __wbg_set_6be42768c690e380: (object, key, value) => void (values[object][take(key) as string] = take(value)),
    __wbg_set_8535240470bf2500: (object, key, value) => Reflect.set(values[object], values[key], values[value]),
    __wbg_set_8a16b38e4805b298: (list, index, value) => void (values[list][index] = take(value)),
    __wbindgen_cast_0000000000000001: (number) => hold(number),
    __wbindgen_cast_0000000000000002: (at, size) => hold(bytes(at, size)),
    __wbindgen_cast_0000000000000003: (at, size) => hold(text(at, size)),
    __wbindgen_object_clone_ref: (handle) => hold(values[handle]),
    __wbindgen_object_drop_ref: (handle) => void take(handle),
  };
  const compiled = await codecs.module(ANYDOC_WASM);
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    (imports[module] ??= {})[name] = functions[name] ?? fail;
  }
  const exports = new WebAssembly.Instance(compiled, imports).exports as unknown as Exports;
  // Three numbers: the handle of the document, that of the error, and whether it failed.
  const result = exports.__wbindgen_export(12, 4);

  return {
    memory: exports.memory,
    convert(input: Uint8Array, format: number): Document | Error {
      // The callee frees this copy.
      const at = exports.__wbindgen_export(input.length, 1);
      bytes(at, input.length).set(input);
      exports.toDocument(result, at, input.length, format);
      const fields = viewOf(bytes(result, 12));
      return take(fields.getUint32(fields.getUint32(8, true) ? 4 : 0, true)) as Document | Error;
    },
  };
});

export async function toDocument(
  input: Uint8Array,
  format: keyof typeof FORMATS,
  context: JobContext,
): Promise<Document> {
  const library = await loadLibrary(context.codecs);
  let outcome: Document | Error & { code?: string };
  try {
    outcome = context.bounded(() => library.convert(input, FORMATS[format]));
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError ? invalidDocument(messageOf(error), error) : error;
  }
  if ("blocks" in outcome) return outcome;
  const reason = plain(outcome.message, 200);
  const advice = "Ask the user for a copy saved in a newer format, or as a PDF.";
  if (outcome.code === "encrypted") throw documentPassword();
  if (outcome.code === "resourceLimit") {
    throw new ReadError("file_too_large", `It is too large to convert (${reason}). ${advice}`);
  }
  if (outcome.code === "unsupported") {
    throw new ReadError("unsupported_format", `It cannot be converted (${reason}). ${advice}`);
  }
  throw invalidDocument(outcome.message, outcome);
}
