import { viewOf } from "../../base/bytes.ts";
import type { Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Piece } from "../../format/pieces.ts";
import { refuseBomb } from "../gzip/bomb.ts";
import { inBatches, type Listed, listing, requireFile, totals } from "../zip/listing.ts";
import { missingIndex } from "../zip/split.ts";
import { extractJob, listJob } from "./jobs.ts";

const HEADER_BYTES = 32;
const KEY = "7z entries";

async function entriesOf(file: OpenFile, context: FileContext): Promise<Listed[]> {
  const { maxHeldBytes, maxEntries } = context.limits;
  if (file.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  // The index is last. libarchive takes a missing or damaged one for that of an empty archive.
  const header = viewOf(context.head);
  const indexBytes = header.byteLength < HEADER_BYTES ? Infinity : Number(header.getBigUint64(20, true));
  if (indexBytes > file.size || HEADER_BYTES + Number(header.getBigUint64(12, true)) + indexBytes > file.size) {
    throw missingIndex("the 7z index", context);
  }
  if (file.size === HEADER_BYTES) return [];
  const entries = context.recall<Listed[]>(KEY) ?? await context.run(listJob, { maxEntries }, file);
  if (entries.length === 0) throw invalidDocument("the 7z index cannot be read");
  context.keep(KEY, entries, entries.reduce((sum, { name }) => sum + 100 + name.length, 0));
  return entries;
}

function open(file: OpenFile, entries: Listed[], index: number, context: FileContext): Promise<Uint8Array> {
  const { maxHeldBytes, maxExpandedBytes } = context.limits;
  const entry = entries[index];
  requireFile(entry);
  if (entry.encrypted) throw documentPassword();
  if (entry.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  // In a solid archive, all that comes before a file is decoded to reach it.
  const expanded = entries.slice(0, index + 1).reduce((sum, { size }) => sum + size, 0);
  if (expanded > maxExpandedBytes) throw overLimit("maxExpandedBytes", maxExpandedBytes);
  refuseBomb(file.size, expanded, context.limits);
  return context.run(extractJob, { index }, file);
}

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const entries = await entriesOf(file, options);
  const files = entries.filter(({ kind }) => kind === "file");
  yield* listing(`7z archive of ${totals(files)}`, inBatches(entries), options);
}

export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  const entries = await entriesOf(file, context);
  // Of two entries with one name, unpacking leaves the last.
  for (let index = entries.length - 1; index >= 0; index--) {
    const { name, kind } = entries[index];
    if (kind !== "folder") yield { name, open: () => open(file, entries, index, context) };
  }
}
