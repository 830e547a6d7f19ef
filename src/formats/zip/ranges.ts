import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";

/** The bytes from `start` up to `end`, or as many as exist. They are shared, so they must not be changed. */
export type RangeReader = (start: number, end: number) => Promise<Uint8Array>;

const FIRST_WINDOW = 64 * 1024;
const LONGEST_WINDOW = { local: 256 * 1024, remote: 2 * 1024 * 1024 };
const WINDOWS_KEPT = 4;

/**
 * Serves the many small reads of a container from a few windows, since on a remote file each miss is a request.
 * Windows grow while reads go straight on.
 */
export function rangeReader(file: OpenFile, head: Uint8Array): RangeReader {
  const longest = file.remote ? LONGEST_WINDOW.remote : LONGEST_WINDOW.local;
  const windows = [{ from: 0, bytes: head }];

  return async (start, end) => {
    end = Math.min(end, file.size);
    if (start < 0 || start >= end) return new Uint8Array();
    let window = windows.find(({ from, bytes }) => from <= start && end <= from + bytes.length);
    if (!window) {
      const before = windows.findLast(({ from, bytes }) => from <= start && start <= from + bytes.length);
      const length = Math.max(FIRST_WINDOW, Math.min(2 * (before?.bytes.length ?? 0), longest));
      if (end - start > length) return await bytesOf(file, start, end);
      const from = Math.max(0, Math.min(start, file.size - length));
      window = { from, bytes: await bytesOf(file, from, from + length) };
      if (windows.push(window) > WINDOWS_KEPT) windows.shift();
    }
    return window.bytes.subarray(start - window.from, end - window.from);
  };
}
