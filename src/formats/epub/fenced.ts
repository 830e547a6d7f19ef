// The library would read 10<sup>6</sup> as 106, so it is given a copy of the book in which such text is fenced.
// It would also run the text of one <div> into the next, so the copy has line breaks around such blocks.
import { Buffer } from "node:buffer";
import { asBuffer } from "../../base/bytes.ts";
import { LOOK_BASE, LOWERED, RAISED } from "../anydoc/fences.ts";
import { noneIfDamaged } from "../ooxml/picture.ts";
import type { Zip } from "../zip/entries.ts";
import { entryBytes } from "../zip/entry_data.ts";
import { storedZip } from "../zip/stored.ts";

const CHAPTER = /\.(x?html?|xml)$/i;
const TAG = /<(\/?)(sup|sub|rt)(?:\s[^<>]*)?(?<!\/)>/g;
const BLOCK = /<\/?(?:div|d[td]|section|article|aside|header|footer|address|center|summary|figcaption)[\s/>]/g;

function withFences(chapter: Uint8Array): Uint8Array {
  const fenced = asBuffer(chapter).toString("latin1").replace(TAG, (tag, closes, kind) => {
    return `${tag}&#${LOOK_BASE + (closes ? 0 : kind === "sub" ? LOWERED : RAISED)};`;
  });
  return Buffer.from(fenced.replace(BLOCK, "<br/>$&"), "latin1");
}

export async function fencedBook(zip: Zip): Promise<Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const entry of zip.entries.filter(({ directory }) => !directory)) {
    const isChapter = CHAPTER.test(entry.name);
    const bytes = entryBytes(zip, entry);
    files.set(entry.name, isChapter ? withFences(await bytes) : await bytes.catch(noneIfDamaged));
    await zip.context.pace();
  }
  return storedZip(files);
}
