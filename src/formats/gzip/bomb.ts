// A log may be of any size, so a bomb is told from it by how far it expands. This is a heuristic: logs expand 5- to
// 100-fold, and a run of one byte 1,000-fold in gzip and far more in the others, which are also slower to decode.
import { ReadError } from "../../base/errors.ts";
import type { Limits } from "../../base/limits.ts";
import { byteSize } from "../../base/quote.ts";

/** What expands more than `ratio` is allowed this `share` of the limit. */
const ALLOWANCES = [{ ratio: 4000, share: 1 / 8 }, { ratio: 400, share: 1 }];

export function refuseBomb(input: number, output: number, { maxExpandedBytes }: Limits): void {
  const passed = ALLOWANCES.find(({ ratio, share }) => output > ratio * input && output > share * maxExpandedBytes);
  if (!passed) return;
  const message =
    `The file expands over ${passed.ratio}-fold, to more than ${byteSize(passed.share * maxExpandedBytes)}. ` +
    "If it is to be trusted, ask the user to raise the limit maxExpandedBytes.";
  throw new ReadError("file_too_large", message);
}
