import { ReadError } from "../../base/errors.ts";
import type { Content, Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { FileContext } from "../../format/format.ts";
import type { Piece } from "../../format/pieces.ts";
import { openZip, type Zip, type ZipEntry } from "./entries.ts";
import { dataRange, entryBytes, entryStream, STORED } from "./entry_data.ts";
import { inBatches, type Listed, listing, memberName, requireFile, totals } from "./listing.ts";

/** A link's target is stored as its content. No real one is longer than this. */
const LONGEST_TARGET = 4096;
/** The failures of one entry, for which a link is listed without its target. */
const UNREADABLE = ["document_password", "invalid_document", "unsupported_format"];
/** Up to this size, a stored member is read in order, so that its checksum is verified. */
const LARGEST_VERIFIED = 1024 * 1024;

function describe({ name, size, directory, symlink, encrypted }: ZipEntry): Listed {
  const kind = directory ? "folder" : symlink ? "symbolic link" : "file";
  // Some Windows programs write their own separator.
  return { name: memberName(name.replaceAll("\\", "/")), kind, size, encrypted };
}

async function withTarget(zip: Zip, entry: ZipEntry): Promise<Listed> {
  if (!entry.symlink || entry.size > LONGEST_TARGET) return describe(entry);
  try {
    return { ...describe(entry), target: new TextDecoder().decode(await entryBytes(zip, entry)) };
  } catch (error) {
    if (error instanceof ReadError && UNREADABLE.includes(error.code)) return describe(entry);
    throw error;
  }
}

async function open(zip: Zip, entry: ZipEntry): Promise<Content> {
  requireFile(await withTarget(zip, entry));
  const range = await dataRange(zip, entry);
  if (entry.method === STORED && entry.size > LARGEST_VERIFIED) return range;
  return { size: entry.size, stream: () => entryStream(zip, entry) };
}

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const zip = await openZip(file, options);
  async function* batches(): AsyncGenerator<Listed[]> {
    for (const entries of inBatches(zip.entries)) {
      const listed: Listed[] = [];
      // On a remote file each target would cost a request, so it is given only when the link is asked for.
      for (const entry of entries) {
        listed.push(entry.symlink && !file.remote ? await withTarget(zip, entry) : describe(entry));
      }
      yield listed;
    }
  }
  const files = zip.entries.filter(({ directory, symlink }) => !directory && !symlink);
  yield* listing(`zip archive of ${totals(files)}`, batches(), options);
}

export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  const zip = await openZip(file, context);
  // Of two entries with one name, unpacking leaves the last.
  for (const entry of zip.entries.toReversed()) {
    if (!entry.directory) yield { name: describe(entry).name, open: () => open(zip, entry) };
  }
}
