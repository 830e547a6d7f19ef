import { ReadError } from "../../base/errors.ts";
import { quote } from "../../base/quote.ts";
import type { Content, Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { FileContext } from "../../format/format.ts";
import type { Piece } from "../../format/pieces.ts";
import { type Listed, listing, requireFile } from "../zip/listing.ts";
import { tarEntries, type TarEntry } from "./entries.ts";

/** How many names are remembered, to notice one that comes again. */
const MOST_COMPARED = 50_000;

export function convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  // One at a time, since the next may lie far ahead.
  async function* batches(): AsyncGenerator<Listed[]> {
    const names = new Set<string>();
    for await (const entry of tarEntries(file, options)) {
      if (entry instanceof ReadError) {
        if (names.size === 0 || options.part !== undefined) throw entry;
        return options.note(`The listing stops early. ${entry.message}`);
      }
      if (entry.kind === "file" && names.has(entry.name)) {
        options.note(
          `Of entries with the same name, part reads the ${file.readAt ? "last" : "first, which is the oldest"}.`,
        );
      }
      if (names.size < MOST_COMPARED) names.add(entry.name);
      yield [entry];
    }
  }
  return listing("tar archive", batches(), options);
}

/** `tar -r` and `tar -u` append a file's new version, and unpacking leaves the last. */
async function latest(file: OpenFile, first: TarEntry, context: FileContext): Promise<TarEntry> {
  let found = first;
  for await (const entry of tarEntries(file, context, first.end)) {
    if (entry instanceof ReadError) break;
    if (entry.name === first.name && entry.kind !== "folder") found = entry;
  }
  return found;
}

async function open(file: OpenFile, first: TarEntry, context: FileContext): Promise<Content> {
  // Where skipping is not free, that search would cost the whole archive. The listing says so if it matters.
  const entry = file.readAt ? await latest(file, first, context) : first;
  requireFile(entry);
  if (entry.sparse) {
    throw new ReadError("unsupported_format", `${quote(entry.name, 200)} is stored sparse. Unpack it with tar.`);
  }
  if (entry.end > file.size) context.note("The archive is cut short inside this file, so its end is missing.");
  return { start: entry.start, end: Math.min(entry.end, file.size) };
}

export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  for await (const entry of tarEntries(file, context)) {
    if (entry instanceof ReadError) throw entry;
    if (entry.kind !== "folder") yield { name: entry.name, open: () => open(file, entry, context) };
  }
}
