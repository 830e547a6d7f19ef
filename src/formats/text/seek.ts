// Finds lines by number, and remembers enough of each file that the second deep read is a seek.
import { LRUCache } from "lru-cache";
import { BLOCK_BYTES, scan } from "../../files/source.ts";
import { perTool, type Reading } from "../../format/reading.ts";
import type { Charset } from "../../paging/charset.ts";
import { newlineOf } from "../../kernels/lines.ts";

const MAX_CHECKPOINTS = 4096;
const MAX_FILES = 64;

interface LineIndex {
  /** The line feeds before each multiple of the stride, as far as the file has been scanned. */
  checkpoints: number[];
  total?: number;
}

const indexes = perTool(() => new LRUCache<string, LineIndex>({ max: MAX_FILES }));

export interface LineFinder {
  /** The byte where a line starts, or `undefined` if the file has fewer lines. */
  find(line: number): Promise<number | undefined>;
  total(): Promise<number>;
  /** The total, if it is known without reading. */
  knownTotal(): number | undefined;
}

export function lineFinder({ source, settings, lines }: Reading, charset: Charset): LineFinder {
  const newline = newlineOf(charset.name);
  const { size } = source.file;
  const stride = BLOCK_BYTES * Math.ceil(size / BLOCK_BYTES / MAX_CHECKPOINTS);
  const key = size > source.head.length && source.cacheKey && `${newline.pattern} ${source.cacheKey}`;
  const index = key && indexes(settings).get(key) || { checkpoints: [0] };

  async function find(line: number): Promise<number | undefined> {
    if (size <= charset.bom) index.total = 0;
    if (line > (index.total ?? Infinity)) return undefined;
    if (line === 1) return charset.bom;
    if (key) indexes(settings).set(key, index);

    const { checkpoints } = index;
    const nearest = checkpoints.findLastIndex((feeds) => feeds < line - 1);
    let feeds = checkpoints[nearest];
    let start: number | undefined;
    await scan(source, nearest * stride, (length) => lines.buffer(length), (length, position) => {
      const block = lines.buffer(length);
      const before = feeds;
      feeds += lines.count(block, newline);
      if (position + length === size) index.total = feeds + (lines.endsLine(block, newline) ? 0 : 1);
      else if (position + length === checkpoints.length * stride) checkpoints.push(feeds);
      if (feeds >= line - 1) start = position + lines.skip(block, newline, line - 1 - before);
      return start !== undefined;
    });
    return start === size ? undefined : start;
  }

  return {
    find,
    async total() {
      await find(Infinity);
      return index.total!;
    },
    knownTotal: () => index.total,
  };
}
