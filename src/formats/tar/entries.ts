// Walks the headers of a tar archive (v7, ustar, GNU and pax), and skips what lies between them unread.
import { isUtf8 } from "node:buffer";
import { asBuffer } from "../../base/bytes.ts";
import type { ReadError } from "../../base/errors.ts";
import type { OpenFile } from "../../files/file_system.ts";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { type ReadAhead, readAhead } from "../gzip/read_ahead.ts";
import { hasSignature } from "../gzip/signature.ts";
import { type Listed, memberName } from "../zip/listing.ts";
import { BLOCK, isHeader, numberAt } from "./header.ts";

export interface TarEntry extends Listed {
  /** Where its stored bytes lie. */
  start: number;
  end: number;
  /** Its holes are left out of those bytes. */
  sparse: boolean;
}

/** What the headers before an entry say of it, by the names that pax uses. */
type Overrides = Map<string, string>;

const KINDS: Record<string, Listed["kind"]> = {
  1: "hard link",
  2: "symbolic link",
  3: "special file",
  4: "special file",
  5: "folder",
  6: "special file",
  D: "folder",
};
/** GNU's long name and long link, pax's records for one entry (two codes) and for all, and a volume's label. */
const ABOUT_OTHERS = "LKxXgV";
const LONGEST_OVERRIDES = 1024 * 1024;
const LONGEST_NAME = 4096;
/** pax records cost time as entries do. A usual entry has three or four. */
const MOST_RECORDS = { inOneHeader: 10_000, perEntry: 4 };

const wholeBlocks = (size: number): number => Math.ceil(size / BLOCK) * BLOCK;

/** tar names no encoding. Latin-1 at least keeps different names apart. */
function textOf(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  const text = asBuffer(end < 0 ? bytes : bytes.subarray(0, end));
  return text.toString(isUtf8(text) ? "utf8" : "latin1");
}

/** Each record is `length key=value\n`, where the length counts all of it. Returns how many there were. */
function readPax(records: Uint8Array, overrides: Overrides): number {
  let count = 0;
  for (let length; (length = parseInt(textOf(records.subarray(0, 8)))) > 0; records = records.subarray(length)) {
    if (++count > MOST_RECORDS.inOneHeader) break;
    const [, key, value] = /^\d+ ([^=]+)=(.+)$/s.exec(textOf(records.subarray(0, length - 1))) ?? [];
    if (/^(path|linkpath|size|GNU\.sparse\.(name|size|realsize))$/.test(key)) overrides.set(key, value);
  }
  return count;
}

function describe(header: Uint8Array, type: string, overrides: Overrides, start: number, size: number): TarEntry {
  const prefix = hasSignature(header, "ustar\0", 257) ? textOf(header.subarray(345, 500)) : "";
  const name = overrides.get("GNU.sparse.name") ?? overrides.get("path") ??
    (prefix && `${prefix}/`) + textOf(header.subarray(0, 100));
  const kind = KINDS[type] ?? (name.endsWith("/") ? "folder" : "file");
  const sizeWithHoles = type === "S"
    ? numberAt(header, 483, 12)
    : overrides.get("GNU.sparse.realsize") ?? overrides.get("GNU.sparse.size");
  return {
    name: memberName(name.slice(0, LONGEST_NAME)),
    kind,
    size: Number(sizeWithHoles) || size,
    target: kind.endsWith("link") ? overrides.get("linkpath") ?? textOf(header.subarray(157, 257)) : undefined,
    start,
    end: start + size,
    sparse: sizeWithHoles !== undefined,
  };
}

/** Where the content starts after an old GNU sparse header, whose map of holes may go on for more blocks. */
async function afterSparseMap(read: ReadAhead, header: Uint8Array, start: number): Promise<number> {
  for (let more = header[482], room = LONGEST_OVERRIDES; more && room > 0; start += BLOCK, room -= BLOCK) {
    more = (await read(start, BLOCK))[504];
  }
  return start;
}

/** The entries that follow `from`, in order. If it cannot go on to the archive's end, the last item is why. */
export async function* tarEntries(
  file: OpenFile,
  context: FileContext,
  from = 0,
): AsyncGenerator<TarEntry | ReadError> {
  const { maxEntries, maxExpandedBytes } = context.limits;
  const read = readAhead(file, { held: context.head });
  // Where bytes cannot be read at will, they come from a decompressor, and skipping them costs as much as reading.
  const farthest = file.readAt || file.remote && file.size < Infinity ? Infinity : maxExpandedBytes;
  let overrides: Overrides = new Map();
  let [entries, records] = [0, 0];
  for (let at = wholeBlocks(from);; await context.pace()) {
    if (at > farthest) return yield overLimit("maxExpandedBytes", maxExpandedBytes);
    const header = (await read(at, BLOCK)).subarray(0, BLOCK);
    if (header.length < BLOCK) return yield invalidDocument("the tar archive has no end");
    if (header.every((byte) => byte === 0)) return;

    const type = String.fromCharCode(header[156]);
    const aboutOthers = ABOUT_OTHERS.includes(type);
    const stated = !aboutOthers && overrides.has("size") ? Number(overrides.get("size")) : numberAt(header, 124, 12);
    const size = type in KINDS && type !== "D" ? 0 : stated;
    if (!isHeader(header) || !Number.isSafeInteger(size) || size < 0 || aboutOthers && size > LONGEST_OVERRIDES) {
      return yield invalidDocument(`a tar header at byte ${at} is not valid`);
    }
    const start = type === "S" ? await afterSparseMap(read, header, at + BLOCK) : at + BLOCK;
    at = start + wholeBlocks(size);

    if (!aboutOthers) {
      if (++entries > maxEntries) return yield overLimit("maxEntries", maxEntries);
      yield describe(header, type, overrides, start, size);
      overrides = new Map();
      continue;
    }
    const content = (await read(start, size)).subarray(0, size);
    if (type === "L" || type === "K") overrides.set(type === "L" ? "path" : "linkpath", textOf(content));
    if (type === "x" || type === "X") records += readPax(content, overrides);
    if (records > MOST_RECORDS.perEntry * maxEntries) return yield overLimit("maxEntries", maxEntries);
  }
}
