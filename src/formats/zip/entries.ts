// The directory of a zip file, read by range.
import { type Entry, ERR_ENCRYPTED_CENTRAL_DIRECTORY, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { messageOf } from "../../base/errors.ts";
import type { OpenFile } from "../../files/file_system.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { type RangeReader, rangeReader } from "./ranges.ts";

/** What the directory says of one file or folder. It is plain data, so it may be kept between calls. */
export interface ZipEntry {
  name: string;
  size: number;
  compressedSize: number;
  /** The number of its compression method. */
  method: number;
  crc: number;
  /** Where its local header starts. */
  offset: number;
  directory: boolean;
  symlink: boolean;
  encrypted: boolean;
}

export interface Zip {
  entries: ZipEntry[];
  size: number;
  read: RangeReader;
  context: FileContext;
}

/** Reads the directory once for this open file, however many formats ask. */
export function openZip(file: OpenFile, context: FileContext): Promise<Zip> {
  return context.once("zip", async () => {
    const read = rangeReader(file, context.head);
    return { entries: await listEntries(read, file.size, context), size: file.size, read, context };
  });
}

/** A file as zip.js reads it. */
export class Ranges extends Reader<undefined> {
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

async function listEntries(read: RangeReader, size: number, context: FileContext): Promise<ZipEntry[]> {
  const { maxEntries, maxHeldBytes } = context.limits;
  const ranges = new Ranges((start, end) => {
    if (Math.min(end, size) - start > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    return read(start, end);
  }, size);
  // Nothing is unpacked, so a name such as `../a` is harmless.
  const listing = new ZipReader(ranges, { strictness: "tolerant" }).getEntriesGenerator();
  const entries: ZipEntry[] = [];
  while (true) {
    const next = await listing.next().catch((error) => {
      if (ranges.failure) throw ranges.failure;
      const reason = messageOf(error);
      if (reason === ERR_ENCRYPTED_CENTRAL_DIRECTORY) throw documentPassword();
      throw invalidDocument(`zip: ${reason.toLowerCase()}`, error);
    });
    if (next.done) return entries;
    if (entries.push(describe(next.value)) > maxEntries) throw overLimit("maxEntries", maxEntries);
    await context.pace();
  }
}

function describe(entry: Entry): ZipEntry {
  return {
    name: entry.filename,
    size: entry.uncompressedSize,
    compressedSize: entry.compressedSize,
    method: entry.compressionMethod,
    crc: entry.crc32 ?? 0,
    offset: entry.offset,
    directory: entry.directory,
    symlink: entry.symlink,
    encrypted: entry.encrypted,
  };
}
