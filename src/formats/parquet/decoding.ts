import { messageOf, ReadError } from "../../base/errors.ts";
import { plain } from "../../base/quote.ts";
import { invalidDocument } from "../../format/failures.ts";

/** Runs one call into hyparquet on the file's bytes. It fails in many ways on damage, and has no error of its own. */
export function decoding<T>(call: () => T): T {
  try {
    return call();
  } catch (cause) {
    const reason = messageOf(cause);
    if (!/unsupported (compression codec|encoding): [A-Z]/.test(reason)) throw invalidDocument(reason, cause);
    const message = `It uses a feature that cannot be read (${
      plain(reason, 100)
    }). Write it again with Snappy or zstd.`;
    throw new ReadError("unsupported_format", message, { cause });
  }
}
