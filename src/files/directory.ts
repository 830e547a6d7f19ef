import { ReadError } from "../base/errors.ts";
import { plain, quote } from "../base/quote.ts";
import { namesIn, type Search } from "./suggest.ts";

const MAX_ENTRIES = 200;
/** Each costs a permission check, and most of a folder may be denied. */
const MAX_CHECKED = 5000;
const MAX_LIST_LENGTH = 12_000;

/** The error for a directory, with its first entries. It names none that may not be read. */
export async function isDirectory(path: string, search: Search): Promise<ReadError> {
  // A bucket may hold a file and a folder of one name, and an empty name that marks the folder itself.
  const names = [...new Set(await namesIn(path, search))].filter(Boolean).sort();
  const shown: string[] = [];
  let [checked, length] = [0, 0];
  for (const name of names.slice(0, MAX_CHECKED)) {
    if (shown.length === MAX_ENTRIES || length >= MAX_LIST_LENGTH) break;
    checked++;
    await search.pace();
    if (!await search.permit(search.paths.join(path, name)).catch(() => undefined)) continue;
    // A name with a space or a comma is quoted, so that each can be told from the next.
    shown.push(/[\s,]/.test(name) ? quote(name) : plain(name, 255));
    length += shown.at(-1)!.length;
  }
  const more = checked < names.length ? ", and more; list them with ls" : "";
  const list = shown.length ? `It holds: ${shown.join(", ")}${more}` : "List it with ls.";
  return new ReadError("is_directory", `${quote(path)} is a directory. ${list}`);
}
