// The records of an xls file. The library reads every kind that it knows and trusts their lengths, so it is given only
// the kinds that we show, and damage to the others cannot matter.
import { viewOf } from "../../base/bytes.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import { rootStorage } from "../compound/storages.ts";
import { spreadOf } from "./spread.ts";

const START = 0x809, END = 0x0a, PASSWORD = 0x2f, OBJECT = 0x5d, LINK = 0x1b8;
/** A kind that the library passes over. Records are renamed to it, since they refer to each other by position. */
const IGNORED = 0x1c0;

const WANTED = new Set([
  ...[START, END, 0x3c, 0x42, 0x22, 0x85], // continuations, the code page, the date system, sheets
  ...[0x41e, 0xe0, 0xfc], // formats, styles, strings
  ...[0x1ae, 0x16, 0x17, 0x18, 0x23], // what formulas refer to
  ...[0x200, 0x208, 0x7d, 0xe5], // a sheet's size, rows, columns and merges
  ...[0x203, 0x204, 0x205, 0x27e, 0xbd, 0xfd, 0xd6], // values
  ...[0x06, 0x207, 0x221, 0x4bc], // formulas
  ...[LINK, OBJECT, 0x1b6, 0x1c], // links and comments
]);

/** The kinds of object that are not drawings: a filter's button and a comment. */
const UNDRAWN = [0x14, 0x19];
const LAST_COLUMN = 255;

export function recordsOf(file: Uint8Array, maxBytes: number): { records: Uint8Array; hasDrawings: boolean } {
  const { streams } = rootStorage(file);
  const records = (streams.get("workbook") ?? streams.get("book"))?.() ?? new Uint8Array();
  const view = viewOf(records);
  const word = (at: number): number => at + 2 <= records.length ? view.getUint16(at, true) : 0;
  if (word(0) !== START) throw invalidDocument("it has no workbook in it");

  let hasDrawings = false;
  let size = file.length;
  let depth = 0;
  let at = 0;
  // After the last sheet there may be padding.
  for (; at + 4 <= records.length && (depth > 0 || word(at) === START); at += 4 + word(at + 2)) {
    const kind = word(at);
    if (kind === PASSWORD) throw documentPassword();
    if (kind === START) depth++;
    if (kind === END) depth--;
    if (kind === OBJECT) hasDrawings ||= !UNDRAWN.includes(word(at + 8));
    if (!WANTED.has(kind) || kind === LINK && word(at + 10) > LAST_COLUMN) view.setUint16(at, IGNORED, true);
    else if (kind === LINK) size += spreadOf([4, 6, 8, 10].map((offset) => word(at + offset)));
    if (size > maxBytes) throw overLimit("maxBinaryWorkbookBytes", maxBytes);
  }
  if (depth > 0) throw invalidDocument("a sheet does not end");
  return { records: records.subarray(0, at), hasDrawings };
}
