import type { Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import { openZip } from "../zip/entries.ts";
import { entryStream } from "../zip/entry_data.ts";

/** A package's parts, so that `part` reaches an embedded file, a picture at full size, or the XML itself. */
export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  const zip = await openZip(file, context);
  for (const entry of zip.entries) {
    if (!entry.directory) {
      yield {
        name: entry.name,
        open: () => ({ size: entry.size, stream: () => entryStream(zip, entry) }),
      };
    }
  }
}
