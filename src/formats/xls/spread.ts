// The library makes an object for each cell under a link and each column in a range, so a few bytes could fill the heap.
import { viewOf } from "../../base/bytes.ts";

/** Each counts against the limit on a workbook's size as a record of this length would. */
const CELL_BYTES = 16;
const [XLSB_COLUMNS, XLSB_LINK] = [0x3c, 0x1ee];

/** What a rectangle counts for, from its first and last row and column. */
export function spreadOf([top, bottom, left, right]: number[]): number {
  return Math.max(0, bottom - top + 1) * Math.max(1, right - left + 1) * CELL_BYTES;
}

/** What the links and column ranges of an xlsb sheet count for. */
export function sheetSpread(records: Uint8Array): number {
  const view = viewOf(records);
  let [at, spread] = [0, 0];
  /** A record's kind and its length each come in groups of seven bits. */
  function number(mostBytes: number): number {
    let value = 0;
    for (let index = 0; index < mostBytes; index++) {
      value |= (records[at] & 0x7f) << 7 * index;
      if (!(records[at++] & 0x80)) break;
    }
    return value;
  }
  const words = (count: number): number[] =>
    Array.from(
      { length: count },
      (_, index) => at + 4 * count <= records.length ? view.getUint32(at + 4 * index, true) : 0,
    );
  while (at < records.length) {
    const [kind, length] = [number(2), number(4)];
    if (kind === XLSB_LINK) spread += spreadOf(words(4));
    if (kind === XLSB_COLUMNS) spread += spreadOf([...words(2), 0, 0]);
    at += length;
  }
  return spread;
}
