// Opens a notebook, and keeps its skeleton between the pages of a walk.
import { bytesFile } from "../../files/held.ts";
import type { Source } from "../../files/source.ts";
import { decodingContext, type Reading } from "../../format/reading.ts";
import { utf8 } from "../../base/utf8.ts";
import * as failures from "../../base/failures.ts";
import type { Charset } from "../../paging/charset.ts";
import { wholeText } from "../../paging/whole.ts";
import { type Cell, flawedCell, listOf, objectOf, stringOf, tidyCell } from "./cells.ts";
import { expander, NotANotebook, skeletonOf } from "./skeleton.ts";

export interface Notebook {
  language: string;
  cellCount: number;
  charset: Charset;
  /** A cell by its number from 1. It stays in memory for the rest of the call. */
  cell(index: number): Promise<Cell>;
  /** The same, for a pass over all the cells: it does not stay. */
  parse(index: number): Promise<Cell>;
  /** Says which cell the next page starts in. With none, the memory is given back. */
  keep(next: number | undefined): void;
}

interface Opened {
  /** Which version of the file this is, and whether that version can be trusted. */
  stamp: string;
  trusted: boolean;
  language: string;
  nbformat: unknown;
  /** Each cell's place in the file or, in the old layout, the cell itself. */
  entries: unknown[];
  /** The file in UTF-8, if it is in something else. */
  transcoded?: Uint8Array;
  /** Cells that are already parsed. A huge one is kept for as long as its pages last. */
  cells: Map<number, Cell>;
}

function inUtf8(source: Source, bytes: Uint8Array | undefined): Source {
  return bytes ? { ...source, head: bytes, file: bytesFile(bytes, source.file) } : source;
}

async function transcode(reading: Reading, charset: Charset): Promise<Uint8Array | undefined> {
  if (charset.name === "utf-8" && reading.probe.isText) return undefined;
  const { text, lossy } = await wholeText(reading.source, charset, decodingContext(reading));
  if (lossy) throw new NotANotebook("encoding");
  return utf8(text);
}

async function open(reading: Reading, charset: Charset, stamp: string): Promise<Opened> {
  const { source, lines } = reading;
  const transcoded = await transcode(reading, charset);
  const json = inUtf8(source, transcoded);
  const root = objectOf(await skeletonOf(json, transcoded ? 0 : charset.bom, lines));
  const expand = expander(json);

  const entries = Array.isArray(root.worksheets) ? [] : root.cells;
  if (!Array.isArray(entries)) throw new NotANotebook("shape");
  for (const sheet of listOf(root.worksheets)) {
    for (const cell of listOf(objectOf(await expand(sheet)).cells)) entries.push({ ...objectOf(cell) });
  }

  const metadata = objectOf(root.metadata);
  const [info, kernel] = [objectOf(await expand(metadata.language_info)), objectOf(await expand(metadata.kernelspec))];
  const named = [info.name, kernel.language, metadata.language, objectOf(entries[0]).language];
  const language = named.map(stringOf).find(Boolean) ?? "python";
  const trusted = Boolean(source.cacheKey);
  return { stamp, trusted, language, nbformat: root.nbformat, entries, transcoded, cells: new Map() };
}

/** Throws `NotANotebook`. */
export async function loadNotebook(reading: Reading, charset: Charset): Promise<Notebook> {
  const { source, settings, resume, kept, input } = reading;
  const { name, file: { identity, version, size } } = source;
  const { maxNotebookBytes } = settings.limits;
  if (size > maxNotebookBytes) throw failures.tooLarge(name, "a notebook", size, maxNotebookBytes);

  // A hop may use a version that is too fresh to trust, or a walk begun just after a save would rescan on each page.
  const stamp = JSON.stringify([identity, version, size, charset.name, source.owner]);
  const key = `notebook ${JSON.stringify([name, input.part, reading.probe.name, source.cacheKey])}`;
  const known = kept.get<Opened>(key);
  const opened = known?.stamp === stamp && (known.trusted || resume) ? known : await open(reading, charset, stamp);

  const expand = expander(inUtf8(source, opened.transcoded));
  const cells = new Map(opened.cells);
  async function parse(index: number): Promise<Cell> {
    try {
      return await tidyCell(objectOf(await expand(opened.entries[index - 1])), index, opened.nbformat);
    } catch (error) {
      if (!(error instanceof NotANotebook)) throw error;
      return flawedCell(index, error);
    }
  }
  return {
    charset,
    parse,
    language: opened.language,
    cellCount: opened.entries.length,
    async cell(index) {
      if (!cells.has(index)) cells.set(index, await parse(index));
      return cells.get(index)!;
    },
    keep(next) {
      if (!next) return void kept.delete(key);
      // These are the cells that the next hop's fingerprint covers.
      const needed = [...cells].filter(([index]) => [1, next - 1, next].includes(index));
      kept.set(key, { ...opened, cells: new Map(needed) }, size);
    },
  };
}
