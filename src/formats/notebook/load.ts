// Keeps a parsed notebook between the pages of a walk.
import { LRUCache } from "lru-cache";
import { perTool, type Reading } from "../../tool/reading.ts";
import * as failures from "../../tool/wording/failures.ts";
import type { Charset } from "../text/charset.ts";
import { wholeText } from "../text/whole.ts";
import { type Notebook, parseNotebook } from "./parse.ts";

const MAX_KEPT = 4;

const kept = perTool(({ limits }) =>
  new LRUCache<string, { notebook: Notebook; stamp: string; trusted: boolean }>({
    max: MAX_KEPT,
    maxSize: limits.maxNotebookBytes,
  })
);

export interface Loaded {
  notebook: Notebook;
  /** Says whether more pages are to come; if not, the memory is given back. */
  keep(wanted: boolean): void;
}

export async function loadNotebook(
  { source, settings, resume }: Reading,
  charset: Charset,
): Promise<Loaded | "conflict" | "syntax" | "shape" | "encoding"> {
  const { name, file: { identity, version, size }, cacheKey } = source;
  const { maxNotebookBytes } = settings.limits;
  if (size > maxNotebookBytes) throw failures.tooLarge(name, "a notebook", size, maxNotebookBytes);

  const stamp = `${identity} ${version} ${size} ${charset.name}`;
  let entry = kept(settings).get(name);
  // A version too fresh to trust is still good for a hop, which at worst goes on with the copy it began with.
  if (entry?.stamp !== stamp || !(entry.trusted || resume)) {
    const { text, lossy } = await wholeText(source, charset);
    const notebook = lossy ? "encoding" : parseNotebook(text);
    if (typeof notebook === "string") return notebook;
    entry = { notebook, stamp, trusted: Boolean(cacheKey) };
  }
  const cache = kept(settings);
  const keep = (wanted: boolean): void => void (wanted ? cache.set(name, entry, { size }) : cache.delete(name));
  return { notebook: entry.notebook, keep };
}
