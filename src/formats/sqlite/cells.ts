// How a value of a table is written, for SQLite and Parquet alike.
import { byteSize } from "../../base/quote.ts";

export const NULL = "NULL";
export const SEPARATOR = " | ";
/** A blob up to this size, such as a UUID or a hash, is worth showing. */
export const LONGEST_SHOWN_BLOB = 32;

/** Text that could pass for something else: for NULL, a blob, quoted text, two cells, or text without its edges. */
const AMBIGUOUS = /^(NULL$|$|["\s]|x'|\(blob, )|\s$|(^| )\|( |$)/;
/** A line break is shown as `<br>`, and other control characters would not be seen. */
const UNCLEAR = /<br>|[^\P{Cc}\t\n\r]/u;

export function textCell(text: string): string {
  return AMBIGUOUS.test(text) || UNCLEAR.test(text) ? JSON.stringify(text) : text;
}

/** `hex` is needed only for a short blob. */
export function blobCell(length: number, hex: string): string {
  return length <= LONGEST_SHOWN_BLOB ? `x'${hex.toLowerCase()}'` : `(blob, ${byteSize(length)})`;
}

/** A whole number keeps its point, which tells it from an integer. */
export function realCell(value: number): string {
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}
