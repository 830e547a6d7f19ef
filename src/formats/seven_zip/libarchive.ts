// libarchive, which reads only from memory and cannot pause, so it runs in a job.
import { Buffer } from "node:buffer";
import { type LibarchiveWasm, libarchiveWasm } from "libarchive-wasm";
import { messageOf, ReadError } from "../../base/errors.ts";
import { plain } from "../../base/quote.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import { codec, emscriptenOptions } from "../../jobs/codecs.ts";
import type { JobContext } from "../../jobs/job.ts";
import { type Listed, memberName } from "../zip/listing.ts";
import { LIBARCHIVE_WASM } from "./jobs.ts";

const KINDS: Record<number, Listed["kind"]> = { 0o100000: "file", 0o040000: "folder", 0o120000: "symbolic link" };
const STEP = 1024 * 1024;

const loadLibrary = codec(async (assets) => {
  let memory!: WebAssembly.Memory;
  const options = emscriptenOptions(await assets.module(LIBARCHIVE_WASM), ({ exports }) => {
    memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory)!;
  });
  const library = await libarchiveWasm(options);
  // The build has no way to set its locale, and turns names into that locale's charset, with a `*` for what it lacks.
  const statics = Buffer.from(memory.buffer);
  statics.write("UTF-8", statics.indexOf("ASCII\0"));
  return { library, memory };
});

function failure(reason: string): ReadError {
  if (/encrypted/i.test(reason)) return documentPassword();
  if (!/unsupported|not supported|unknown codec|unexpected codec/i.test(reason)) {
    return invalidDocument(`7z: ${reason}`);
  }
  return new ReadError(
    "unsupported_format",
    `This 7z archive cannot be read (${plain(reason, 100)}). Unpack it with 7z.`,
  );
}

/** The library throws what libarchive reports as a plain `Error`. */
function reported<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw (error as Error).constructor === Error ? failure(messageOf(error)) : error;
  }
}

/** Calls `visit` at each entry, until it returns true. */
async function walk(
  context: JobContext,
  visit: (library: LibarchiveWasm, archive: number, entry: number) => boolean,
): Promise<void> {
  const { library } = await loadLibrary(context.codecs);
  const input = library.module._malloc(context.size);
  library.module.HEAP8.set(context.read(0, context.size), input);
  const archive = library.read_new();
  try {
    library.read_support_format_all(archive);
    reported(() => library.read_open_memory(archive, input, context.size));
    for (let entry; (entry = library.read_next_entry(archive)); context.checkpoint()) {
      if (visit(library, archive, entry)) return;
    }
    const reason = library.error_string(archive);
    if (reason) throw failure(reason);
  } finally {
    library.read_free(archive);
    library.module._free(input);
  }
}

export async function list({ maxEntries }: { maxEntries: number }, context: JobContext): Promise<Listed[]> {
  const entries: Listed[] = [];
  await walk(context, (library, _archive, entry) => {
    if (entries.length === maxEntries) throw overLimit("maxEntries", maxEntries);
    const size = Number(library.entry_size(entry));
    entries.push({
      name: memberName(library.entry_pathname(entry)),
      // What was archived from a pipe has the type of one, and content all the same.
      kind: KINDS[library.entry_filetype(entry)] ?? (size ? "file" : "special file"),
      size,
      target: library.entry_symlink(entry) || undefined,
      encrypted: Boolean(library.entry_is_encrypted(entry)),
    });
    return false;
  });
  return entries;
}

export async function extract({ index }: { index: number }, context: JobContext): Promise<Uint8Array> {
  let content!: Uint8Array;
  await walk(context, (library, archive, entry) => {
    if (index-- > 0) return false;
    content = new Uint8Array(Number(library.entry_size(entry)));
    const buffer = library.module._malloc(STEP);
    try {
      for (let at = 0, length; (length = reported(() => library.read_data(archive, buffer, STEP))); at += length) {
        content.set(library.module.HEAP8.subarray(buffer, buffer + length), at);
        context.checkpoint();
      }
    } finally {
      library.module._free(buffer);
    }
    return true;
  });
  return content;
}
