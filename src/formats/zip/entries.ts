// The directory of a zip file, read by range.
import { viewOf } from "../../base/bytes.ts";
import type { OpenFile } from "../../files/file_system.ts";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { locateDirectory } from "./directory.ts";
import { entryName } from "./names.ts";
import { type RangeReader, rangeReader } from "./ranges.ts";
import { missingIndex } from "./split.ts";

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

const RECORD = { signature: 0x02014b50, size: 46 };
/** Stands for a number that is in the Zip64 field. */
const IN_ZIP64 = 0xffffffff;
const [ZIP64_FIELD, UNICODE_NAME_FIELD] = [1, 0x7075];
/** How much of the directory is read at a time. It is more than the longest record. */
const STEP = 1024 * 1024;
const KEY = "zip entries";
/** About what an entry takes in memory, besides its name. */
const ENTRY_BYTES = 120;

/** Reads the directory once for this open file, however many formats ask. */
export function openZip(file: OpenFile, context: FileContext): Promise<Zip> {
  return context.once("zip", async () => {
    const read = rangeReader(file, context.head);
    const entries = context.recall<ZipEntry[]>(KEY) ?? await listEntries(read, file.size, context);
    return { entries, size: file.size, read, context };
  });
}

async function listEntries(read: RangeReader, size: number, context: FileContext): Promise<ZipEntry[]> {
  const { maxEntries, maxHeldBytes } = context.limits;
  const directory = await locateDirectory(read, size);
  if (!directory) throw missingIndex("the zip directory", context);
  const { start, end, count, prefix } = directory;
  if (count > maxEntries) throw overLimit("maxEntries", maxEntries);
  if (end - start > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);

  // The count is not trusted, as some programs let it wrap round at 65,536.
  const entries: ZipEntry[] = [];
  for (let at = start; at < end;) {
    const bytes = await read(at, Math.min(end, at + STEP));
    const view = viewOf(bytes);
    let used = 0;
    for (let length; (length = recordLength(view, used)); used += length) {
      if (entries.push(describe(bytes, view, used, prefix)) > maxEntries) throw overLimit("maxEntries", maxEntries);
      if (entries.length % 1024 === 0) await context.pace();
    }
    if (used === 0) break;
    at += used;
  }
  if (entries.length < count) throw invalidDocument("the zip directory lacks some of its entries");
  context.keep(KEY, entries, end - start + ENTRY_BYTES * entries.length);
  return entries;
}

/** 0 unless a whole record lies at `at`. */
function recordLength(view: DataView, at: number): number {
  if (at + RECORD.size > view.byteLength || view.getUint32(at, true) !== RECORD.signature) return 0;
  const length = RECORD.size + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) +
    view.getUint16(at + 32, true);
  return at + length <= view.byteLength ? length : 0;
}

function extraField(fields: Uint8Array, wanted: number): Uint8Array | undefined {
  for (let at = 0, end; at + 4 <= fields.length; at = end) {
    end = at + 4 + (fields[at + 2] | fields[at + 3] << 8);
    if ((fields[at] | fields[at + 1] << 8) === wanted) return fields.subarray(at + 4, end);
  }
}

function describe(bytes: Uint8Array, view: DataView, at: number, prefix: number): ZipEntry {
  const nameEnd = at + RECORD.size + view.getUint16(at + 28, true);
  const fields = bytes.subarray(nameEnd, nameEnd + view.getUint16(at + 30, true));
  const name = entryName(bytes.subarray(at + RECORD.size, nameEnd), extraField(fields, UNICODE_NAME_FIELD));

  let zip64 = extraField(fields, ZIP64_FIELD);
  /** The Zip64 field has only the numbers that overflowed, in the order of these calls. */
  function numberAt(offset: number): number {
    const short = view.getUint32(at + offset, true);
    if (short !== IN_ZIP64 || !zip64 || zip64.length < 8) return short;
    const long = Number(viewOf(zip64).getBigUint64(0, true));
    zip64 = zip64.subarray(8);
    return long;
  }

  const unixType = view.getUint16(at + 40, true) & 0o170000;
  return {
    name,
    size: numberAt(24),
    compressedSize: numberAt(20),
    offset: numberAt(42) + prefix,
    method: view.getUint16(at + 10, true),
    crc: view.getUint32(at + 16, true),
    directory: unixType === 0o040000 || name.endsWith("/") || name.endsWith("\\"),
    symlink: unixType === 0o120000,
    encrypted: Boolean(view.getUint16(at + 8, true) & 1),
  };
}
