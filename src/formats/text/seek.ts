// Finds lines by number, and remembers enough of each file that the second deep read is a seek.
import { BLOCK_BYTES, scan } from "../../files/source.ts";
import type { Reading } from "../../format/reading.ts";
import { type Charset, newlineOf } from "../../paging/charset.ts";

const MAX_CHECKPOINTS = 4096;

interface LineIndex {
  /** The line ends before each multiple of `stride`, as far as the file has been scanned. */
  checkpoints: number[];
  stride: number;
  /** Known once the end has been reached. */
  extent?: { lines: number; bytes: number };
}

function addCheckpoint(index: LineIndex, position: number, feeds: number): void {
  if (position !== index.checkpoints.length * index.stride) return;
  if (index.checkpoints.push(feeds) <= MAX_CHECKPOINTS) return;
  index.checkpoints = index.checkpoints.filter((_, at) => at % 2 === 0);
  index.stride *= 2;
}

export interface LineFinder {
  /** The byte where a line starts, or `undefined` if the file has fewer lines. */
  find(line: number): Promise<number | undefined>;
  /** The file's lines, and its size, which a compressed file does not tell. */
  extent(): Promise<{ lines: number; bytes: number }>;
  /** The number of lines, if it is known without reading. */
  knownTotal(): number | undefined;
}

export function lineFinder({ source, lines, kept }: Reading, charset: Charset): LineFinder {
  const newline = newlineOf(charset);
  const { file } = source;
  const key = file.size > source.head.length && source.cacheKey &&
    `lines ${newline.unit} ${newline.width} ${source.cacheKey}`;
  const index: LineIndex = key && kept.get(key) || { checkpoints: [0], stride: BLOCK_BYTES };

  async function find(line: number): Promise<number | undefined> {
    if (file.size <= charset.bom) index.extent = { lines: 0, bytes: file.size };
    if (line > (index.extent?.lines ?? Infinity)) return undefined;
    if (line === 1) return charset.bom;
    if (key) kept.set(key, index, MAX_CHECKPOINTS * 8);

    // The scan starts no later than the last block, which tells whether the last line has an end.
    const nearest = index.checkpoints.findLastIndex((feeds, at) => feeds < line - 1 && at * index.stride < file.size);
    let feeds = index.checkpoints[nearest];
    let start: number | undefined;
    let [bytes, unended] = [0, false];
    await scan(source, nearest * index.stride, (length) => lines.buffer(length), (block, position) => {
      const before = feeds;
      feeds += lines.count(block, newline);
      [bytes, unended] = [position + block.length, !lines.endsLine(block, newline)];
      addCheckpoint(index, bytes, feeds);
      if (feeds >= line - 1) start ??= position + lines.skip(block, newline, line - 1 - before);
      // A line starts at a block's end only if another block follows.
      return start !== undefined && start < bytes;
    });
    if (bytes >= file.size) index.extent = { lines: feeds + (unended ? 1 : 0), bytes };
    return start === undefined || start >= file.size ? undefined : start;
  }

  return {
    find,
    async extent() {
      await find(Infinity);
      return index.extent!;
    },
    knownTotal: () => index.extent?.lines,
  };
}
