/** Why a read failed. Codes are stable; messages are wording for the model and may change. */
export type ReadErrorCode =
  | "invalid_input"
  | "not_found"
  | "is_directory"
  | "permission_denied"
  | "not_regular_file"
  | "binary_file"
  | "unsupported_format"
  | "unsupported_encoding"
  | "file_too_large"
  | "too_many_tokens"
  | "invalid_image"
  | "invalid_document"
  | "document_password"
  | "invalid_pdf"
  | "pdf_password"
  | "pdf_pages_required"
  | "stale_cursor"
  | "blob_not_found"
  | "file_changed"
  | "timeout"
  | "aborted"
  | "io_error";

/** What a {@link ReadError} may carry besides its message. */
export interface ReadErrorDetails {
  /** The file or blob that a cursor pointed into. */
  source?: string;
  /** The line, cell or page that a cursor pointed at. */
  offset?: number;
  /** A fresh cursor, where `offset` cannot name the spot. */
  cursor?: string;
  /** The underlying failure. */
  cause?: unknown;
}

/** A failed read. The message gives the cause and the next step, in words meant for the model. */
export class ReadError extends Error {
  /** Why the read failed. */
  readonly code: ReadErrorCode;
  /** The file or blob that a stale or broken cursor pointed into. */
  declare readonly source?: string;
  /** The line, cell or page that a stale or broken cursor pointed at. */
  declare readonly offset?: number;
  /** A fresh cursor, where `offset` cannot name the spot. */
  declare readonly cursor?: string;

  /** A custom file system or `authorize` may throw one to choose what the model is told. */
  constructor(code: ReadErrorCode, message: string, details: ReadErrorDetails = {}) {
    super(message.toWellFormed());
    this.name = "ReadError";
    this.code = code;
    Object.assign(this, details);
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
