// Deflate64, which Windows uses for large files and no runtime has built in. zip.js brings an inflater for it.
import { Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Zip, ZipEntry } from "./entries.ts";
import type { RangeReader } from "./ranges.ts";

/** A file as zip.js reads it. */
class Ranges extends Reader<undefined> {
  /** A failure to read, which says nothing against the file. */
  failure?: unknown;
  readonly #read: RangeReader;

  constructor(read: RangeReader, size: number) {
    super(undefined);
    this.#read = read;
    this.size = size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    try {
      return await this.#read(start, start + length);
    } catch (error) {
      throw this.failure = error;
    }
  }
}

export async function* inflate64(
  zip: Zip,
  wanted: ZipEntry,
  undecodable: (error: unknown) => Error,
): AsyncGenerator<Uint8Array> {
  const ranges = new Ranges(zip.read, zip.size);
  const reader = new ZipReader(ranges, { strictness: "tolerant", useWebWorkers: false });
  for await (const entry of reader.getEntriesGenerator()) {
    await zip.context.pace();
    if (entry.directory || entry.offset !== wanted.offset) continue;
    let abort: (error: unknown) => void;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
      start: (controller) => void (abort = (error) => controller.error(error)),
    });
    entry.getData(writable).catch((error) => abort(error));
    const output = readable.getReader();
    try {
      for (let chunk; (chunk = (await output.read()).value);) yield chunk;
      return;
    } catch (error) {
      throw ranges.failure ?? undecodable(error);
    } finally {
      output.cancel().catch(() => {});
    }
  }
}
