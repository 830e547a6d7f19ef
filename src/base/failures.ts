// What a failed read tells the model: the cause, then the next step.
import { messageOf, ReadError } from "./errors.ts";
import { EXPECTED, type ReadInput } from "./input.ts";
import { byteSize, plain, quote } from "./quote.ts";

export const invalid = (message: string): ReadError => new ReadError("invalid_input", message);
export const reason = (cause: unknown): string => plain(messageOf(cause), 200);

// Arguments

export const notAnObject = (): ReadError => invalid(`The arguments must be an object, such as {"file_path":"/a/b"}.`);

export const badField = (name: keyof ReadInput): ReadError => invalid(`${name} must be ${EXPECTED[name]}.`);

export function relativePath(path: string, absolute: string | undefined): ReadError {
  return invalid(`file_path must be absolute, and ${quote(path)} is not.${absolute ? ` Use ${quote(absolute)}.` : ""}`);
}

export const noHome = (): ReadError => invalid("No home directory is known here. Give file_path without ~.");

// Files

export function notFound(path: string, suggestions: string[]): ReadError {
  const next = suggestions.length
    ? `Did you mean ${suggestions.map((other) => quote(other)).join(" or ")}?`
    : "Check the path, or list its directory with ls.";
  return new ReadError("not_found", `${quote(path)} does not exist. ${next}`);
}

export function denied(path: string, cause?: unknown): ReadError {
  const why = cause ? `The system does not let this process read ${quote(path)} (${reason(cause)})` : undefined;
  const message = `${why ?? `Reading ${quote(path)} is not permitted`}. Ask the user for access if you need it.`;
  return new ReadError("permission_denied", message, cause ? { cause } : {});
}

export function notAFile(path: string, kind: string): ReadError {
  const name = kind === "fifo" ? "FIFO (named pipe)" : kind;
  const next = "Save its output to a file and read that.";
  const message = `${quote(path)} is a ${name}, and reading it might never end. ${next}`;
  return new ReadError("not_regular_file", message);
}

export function changedMidRead(path: string): ReadError {
  return new ReadError("file_changed", `${quote(path)} changed while it was being read. Read it again.`);
}

export function unreadable(path: string, cause: unknown): ReadError {
  return new ReadError("io_error", `Could not read ${quote(path)} (${reason(cause)}). Check the path or try again.`, {
    cause,
  });
}

export function blobNotFound(key: string): ReadError {
  const message = `Blob not found for key ${quote(key, 200)}. Use the URI exactly as it was given, or run the tool ` +
    "that made it again.";
  return new ReadError("blob_not_found", message);
}

// Text

export function unsupportedEncoding(name: string): ReadError {
  const message = `Text in the encoding ${quote(name, 40)} cannot be read. Check the name, or convert the file to ` +
    "UTF-8 with iconv.";
  return new ReadError("unsupported_encoding", message);
}

// Limits

export function needsRange(path: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, over the ${byteSize(limit)} that can be read at once. ` +
    "Pass offset and limit, or search it for what you need.";
  return new ReadError("file_too_large", message);
}

export function tooManyTokens(maxTokens: number, fits: number): ReadError {
  return new ReadError("too_many_tokens", `These lines are over ${maxTokens} tokens. Call again with limit ${fits}.`);
}

export function limitsTooSmall(): ReadError {
  const message = "This tool's limits leave no room for any content. Ask the user to raise maxTokens or maxPageBytes.";
  return new ReadError("too_many_tokens", message);
}

export function tooLarge(path: string, kind: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, over the limit of ${byteSize(limit)} for ${kind}. ` +
    "Make a smaller file from the part you need, and read that.";
  return new ReadError("file_too_large", message);
}

export function timeout(ms: number): ReadError {
  const message =
    `Decoding, drawing or converting took more than the limit of ${ms / 1000} seconds. Ask for fewer pages, or ` +
    "convert the file with another program.";
  return new ReadError("timeout", message);
}

export function outOfMemory(): ReadError {
  return new ReadError(
    "file_too_large",
    "Reading the file takes more memory than is allowed. Convert it with another program.",
  );
}

export function stuck(): ReadError {
  const message = "Every worker is still busy with a file that timed out, and this runtime cannot stop them. Text " +
    "can be read; try this file again later.";
  return new ReadError("io_error", message);
}

export function busy(): ReadError {
  return new ReadError("io_error", "Too many files are waiting to be read. Try again shortly.");
}

// Everything else

export const aborted = (cause: unknown): ReadError => new ReadError("aborted", "The read was cancelled.", { cause });

export function unexpected(cause: unknown): ReadError {
  return new ReadError("io_error", `The read failed (${reason(cause)}). Try again, or tell the user.`, { cause });
}
