// Finds a zip's directory from the records that end the file.
import { viewOf } from "../../base/bytes.ts";
import { documentPassword } from "../../format/failures.ts";
import { hasSignature } from "../gzip/signature.ts";
import type { RangeReader } from "./ranges.ts";
import { splitArchive } from "./split.ts";

export interface Directory {
  start: number;
  end: number;
  /** How many entries it claims. */
  count: number;
  /** What must be added to every offset, because something such as a script was put before the zip. */
  prefix: number;
}

const END = { signature: "PK\x05\x06", size: 22 };
const ZIP64_LOCATOR = { signature: "PK\x06\x07", size: 20 };
const ZIP64_END = { signature: "PK\x06\x06", size: 56 };
const ENTRY_SIGNATURE = "PK\x01\x02";
/** The end record is followed by a comment, which is seldom there and at most 64 KiB. */
const TAILS = [1024, END.size + 0xffff];
/** A comment may hold what looks like an end record, but trying each costs a read. */
const MOST_TRIED = 8;

interface Stated {
  /** Where the record that states it lies. */
  at: number;
  disk: number;
  count: number;
  length: number;
  offset: number;
}

async function statedByZip64(read: RangeReader, endAt: number): Promise<Stated | undefined> {
  const locatorAt = endAt - ZIP64_LOCATOR.size;
  const locator = await read(locatorAt, endAt);
  if (!hasSignature(locator, ZIP64_LOCATOR.signature)) return undefined;
  for (const at of [locatorAt - ZIP64_END.size, Number(viewOf(locator).getBigUint64(8, true))]) {
    const record = await read(at, at + ZIP64_END.size);
    if (record.length < ZIP64_END.size || !hasSignature(record, ZIP64_END.signature)) continue;
    const view = viewOf(record);
    // Only an encrypted directory needs version 6.2 and a longer record.
    if (record[14] >= 62 && at < locatorAt - ZIP64_END.size) throw documentPassword();
    const [count, length, offset] = [32, 40, 48].map((field) => Number(view.getBigUint64(field, true)));
    return { at, disk: view.getUint32(16, true), count, length, offset };
  }
}

async function directoryEndedAt(read: RangeReader, endAt: number): Promise<Directory | undefined> {
  const view = viewOf(await read(endAt, endAt + END.size));
  const { at, disk, count, length, offset } = await statedByZip64(read, endAt) ?? {
    at: endAt,
    disk: view.getUint16(4, true),
    count: view.getUint16(10, true),
    length: view.getUint32(12, true),
    offset: view.getUint32(16, true),
  };
  if (length === 0 && count === 0 && offset <= at) return { start: at, end: at, count, prefix: 0 };
  for (const start of [at - length, offset]) {
    if (start + length > at || !hasSignature(await read(start, start + 4), ENTRY_SIGNATURE)) continue;
    if (disk > 0) throw splitArchive();
    return { start, end: start + length, count, prefix: start - offset };
  }
}

export async function locateDirectory(read: RangeReader, size: number): Promise<Directory | undefined> {
  let tried = 0;
  for (const length of TAILS) {
    const from = Math.max(0, size - length);
    const tail = await read(from, size);
    for (let at = tail.length - END.size; at >= 0 && tried < MOST_TRIED; at--) {
      if (!hasSignature(tail, END.signature, at)) continue;
      tried++;
      const directory = await directoryEndedAt(read, from + at);
      if (directory) return directory;
    }
  }
}
