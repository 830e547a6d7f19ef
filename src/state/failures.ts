import { ReadError } from "../base/errors.ts";
import { quote } from "../base/quote.ts";
import { type CursorRecord, unitOf } from "./records.ts";

/** The arguments that read on from a cursor's place by the file's path. */
function argumentsAt(record: CursorRecord): string {
  const { asked, place: { offset } } = record;
  const kept = (["part", "view", "find"] as const).flatMap((name) =>
    asked?.[name] ? `${name} ${quote(asked[name])}` : []
  );
  return [...kept, unitOf(record) === "page" ? `pages "${offset}-"` : `offset ${offset}`].join(", ");
}

/** `fresh` is a cursor to the same place, where arguments cannot name it. */
export function usedCursor(record: CursorRecord, fresh: string | undefined): ReadError {
  const { source, place: { offset } } = record;
  const again = fresh ? `pass ${fresh} as file_path to resume there` : `read that file with ${argumentsAt(record)}`;
  const message = `This cursor was already used. It pointed at ${unitOf(record)} ${offset} of ${quote(source)}. ` +
    `Follow the cursor in the latest result, or ${again}.`;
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
