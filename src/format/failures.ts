// The failures that any format of documents may report.
import { ReadError } from "../base/errors.ts";
import { byteSize, plain, quote } from "../base/quote.ts";
import { nearestNames } from "../files/suggest.ts";

/** The file is at fault. `reason` completes "The file is damaged or cut short (…)". */
export function invalidDocument(reason: string, cause?: unknown): ReadError {
  const message = `The file is damaged or cut short (${plain(reason, 200)}). Save or download it again.`;
  return new ReadError("invalid_document", message, cause === undefined ? {} : { cause });
}

/** The file, or the member that was asked for, is encrypted. */
export function documentPassword(): ReadError {
  return new ReadError("document_password", "It needs a password to open. Ask the user for a copy without one.");
}

/** There is no such part. The message suggests the nearest of `names`, or else lists the first. */
export function partNotFound(part: string, names: readonly string[]): ReadError {
  const listed = (some: readonly string[]): string => some.map((name) => quote(name, 200)).join(", ");
  const nearest = nearestNames(part, names);
  const next = nearest.length
    ? `Did you mean ${listed(nearest)}?`
    : `${names.length ? `It has ${listed(names.slice(0, 10))}. ` : ""}Read it without part to see all that it holds.`;
  return new ReadError("not_found", `The file has no part ${quote(part, 200)}. ${next}`);
}

/** The file passes one of the tool's limits, which is named so that the user can raise it. */
export function overLimit(name: `max${string}`, limit: number): ReadError {
  const message = `The file goes past the limit ${name}, of ${name.endsWith("Bytes") ? byteSize(limit) : limit}. ` +
    "Make a smaller file from the part you need, or ask the user to raise that limit.";
  return new ReadError("file_too_large", message);
}
