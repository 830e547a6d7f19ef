// An archive that was split into several files, of which zip and 7z keep the index in the last.
import { ReadError } from "../../base/errors.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";

export function splitArchive(): ReadError {
  return new ReadError(
    "unsupported_format",
    "It is one piece of a split archive. Unpack it with 7z, beside the others.",
  );
}

/** Only its name, such as `a.z01` or `a.7z.001`, tells a piece from a file that is cut short. */
export function missingIndex(what: string, { extension }: FileContext): ReadError {
  return /^[z0]\d\d$/.test(extension) ? splitArchive() : invalidDocument(`${what} is missing`);
}
