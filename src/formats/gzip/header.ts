import type { FileContext } from "../../format/format.ts";
import type { ReadAhead } from "./read_ahead.ts";

const FIXED_BYTES = 10;
/** The flags that each announce an optional field. */
const [CHECKSUM, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];

async function afterNul(read: ReadAhead, start: number, context: FileContext): Promise<number> {
  for (let bytes; (bytes = await read(start)).length; start += bytes.length) {
    const nul = bytes.indexOf(0);
    if (nul >= 0) return start + nul + 1;
    await context.pace();
  }
  return start;
}

/** Where the deflate data of the member at `start` begins. That is at or past the end of a file that is cut short. */
export async function afterHeader(read: ReadAhead, start: number, context: FileContext): Promise<number> {
  const header = await read(start, FIXED_BYTES + 2);
  const flags = header[3];
  let at = start + FIXED_BYTES;
  if (flags & EXTRA) at += 2 + (header[FIXED_BYTES] | header[FIXED_BYTES + 1] << 8);
  if (flags & NAME) at = await afterNul(read, at, context);
  if (flags & COMMENT) at = await afterNul(read, at, context);
  return flags & CHECKSUM ? at + 2 : at;
}
