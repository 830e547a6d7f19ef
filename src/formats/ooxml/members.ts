import type { Content, Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import { isCompound } from "../office/kind.ts";
import { streamsOf } from "../office/streams.ts";
import { openZip, type Zip, type ZipEntry } from "../zip/entries.ts";
import { entryBytes, entryStream } from "../zip/entry_data.ts";

const OBJECT = /\/embeddings\/.*\.bin$|^Obj(ect )?\d+$/;

/** A package's parts, so that `part` reaches an embedded file, a picture at full size, or the XML itself. */
export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  const zip = await openZip(file, context);
  for (const entry of zip.entries) if (!entry.directory) yield { name: entry.name, open: () => contentOf(zip, entry) };
}

async function contentOf(zip: Zip, entry: ZipEntry): Promise<Content> {
  if (!OBJECT.test(entry.name)) return { size: entry.size, stream: () => entryStream(zip, entry) };
  // An Office file or a PDF is embedded as one stream of a compound file.
  const object = await entryBytes(zip, entry);
  const streams = isCompound(object) ? await streamsOf(object, ["Package", "Contents"]) : [];
  return streams.find(({ bytes }) => bytes.length > 0)?.bytes ?? object;
}
