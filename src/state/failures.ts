import { ReadError } from "../base/errors.ts";
import { quote } from "../base/quote.ts";
import { type CursorRecord, unitOf } from "./records.ts";

export function usedCursor(record: CursorRecord, fresh: string | undefined): ReadError {
  const { source, place: { offset } } = record;
  const from = unitOf(record) === "page" ? `pages from ${offset}` : `offset ${offset}`;
  const message = `This cursor was already used. It pointed at ${unitOf(record)} ${offset} of ${quote(source)}. ` +
    `Follow the cursor in the latest result, or read that file with ${from}.` +
    (fresh ? ` To resume at the exact spot, pass ${fresh} as file_path.` : "");
  return new ReadError("stale_cursor", message, { source, offset, ...fresh && { cursor: fresh } });
}

export function unknownCursor(): ReadError {
  const message = "This cursor has expired or is unknown here. Read the file again by its path, with offset set to " +
    "the first line you still need.";
  return new ReadError("stale_cursor", message);
}

export function changedSinceCursor(record: CursorRecord): ReadError {
  const { source, place: { offset } } = record;
  const message = `${quote(source)} was rewritten, truncated, replaced or removed since this cursor was made at ` +
    `${unitOf(record)} ${offset}. Read it again by its path.`;
  return new ReadError("file_changed", message, { source, offset });
}

/** The cause stays out of the message, as a client's error may hold an address or a password. */
export function storeDown(cause: unknown): ReadError {
  const message =
    "The store that keeps cursors cannot be reached. Try again, or read the file by its path with offset.";
  return new ReadError("io_error", message, { cause });
}
