// The write-ahead log: a header, then frames that each hold one page. A chain of checksums says how far it is valid.
import { viewOf } from "../../base/bytes.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import { readAhead } from "../gzip/read_ahead.ts";

export const WAL_HEADER = 32;
const FRAME_HEADER = 24;
/** The lowest bit says that the checksums take words as big-endian. */
const MAGIC = 0x377f0682;

/** What a log has committed. */
export interface Wal {
  /** A writer changes it before it overwrites any frame. */
  header: Uint8Array;
  pageSize: number;
  /** The size of the database after the last commit, in pages. */
  pageCount: number;
  /** Where in the log each page's latest content lies, by page number. */
  pages: Map<number, number>;
}

/** Gives `undefined` for a log with no commit. */
export async function readWal(file: OpenFile, context: FileContext): Promise<Wal | undefined> {
  const read = readAhead(file, { held: new Uint8Array() });
  const header = (await read(0, WAL_HEADER)).slice(0, WAL_HEADER);
  const fields = viewOf(header);
  if (header.length < WAL_HEADER || (fields.getUint32(0) & ~1) !== MAGIC) return undefined;
  const littleEndian = fields.getUint32(0) === MAGIC;
  const pageSize = fields.getUint32(8);
  if (pageSize < 512 || pageSize > 65536 || pageSize & pageSize - 1) return undefined;

  let [first, second] = [0, 0];
  function sum(view: DataView, start: number, end: number): void {
    let [a, b] = [first, second];
    for (let at = start; at < end; at += 8) {
      a = a + view.getInt32(at, littleEndian) + b | 0;
      b = b + view.getInt32(at + 4, littleEndian) + a | 0;
    }
    [first, second] = [a, b];
  }
  const isSum = (view: DataView, at: number): boolean =>
    view.getInt32(at) === first && view.getInt32(at + 4) === second;
  sum(fields, 0, 24);
  if (!isSum(fields, 24)) return undefined;

  const wal: Wal = { header, pageSize, pageCount: 0, pages: new Map() };
  const uncommitted = new Map<number, number>();
  const frameSize = FRAME_HEADER + pageSize;
  for (let at = WAL_HEADER;; at += frameSize) {
    const frame = viewOf(await read(at, frameSize));
    if (frame.byteLength < frameSize || frame.getBigUint64(8) !== fields.getBigUint64(16)) break;
    sum(frame, 0, 8);
    sum(frame, FRAME_HEADER, frameSize);
    if (!isSum(frame, 16)) break;
    uncommitted.set(frame.getUint32(0), at + FRAME_HEADER);
    await context.pace();
    // Only the frame that commits gives the size of the database.
    if (frame.getUint32(4) === 0) continue;
    wal.pageCount = frame.getUint32(4);
    for (const [page, position] of uncommitted) wal.pages.set(page, position);
    uncommitted.clear();
  }
  return wal.pageCount ? wal : undefined;
}
