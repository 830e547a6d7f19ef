// Which program wrote an OLE compound file, from the names at the top of its directory.
import { documentPassword } from "../../format/failures.ts";
import type { Probe } from "../../format/format.ts";
import { rangeReader } from "../zip/ranges.ts";
import { topStreams } from "./compound.ts";
import type { CompoundKind } from "./kind.ts";

const STREAMS: [string, CompoundKind][] = [
  ["worddocument", "doc"],
  ["powerpoint document", "ppt"],
  ["workbook", "xls"],
  ["book", "xls"],
  ["__properties_version1.0", "msg"],
];

export async function compoundKind(probe: Probe): Promise<CompoundKind | undefined> {
  const read = rangeReader(probe.file, probe.head);
  const names = await topStreams(async (start, end) => {
    await probe.pace();
    return await read(start, end);
  }, probe.file.size);
  if (names.has("encryptedpackage") || names.has("encryptedsummary")) throw documentPassword();
  return STREAMS.find(([name]) => names.has(name))?.[1];
}
