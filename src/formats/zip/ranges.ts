import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";

/** The bytes from `start` up to `end`, or as many as exist. They are shared, so they must not be changed. */
export type RangeReader = (start: number, end: number) => Promise<Uint8Array>;

const LOCAL_WINDOW = 64 * 1024;
const REMOTE_WINDOW = 256 * 1024;
const WINDOWS_KEPT = 4;

/** Serves the many small reads of a container from a few windows, since on a remote file each miss is a request. */
export function rangeReader(file: OpenFile, head: Uint8Array): RangeReader {
  const least = file.remote ? REMOTE_WINDOW : LOCAL_WINDOW;
  const windows = [{ from: 0, bytes: head }];

  return async (start, end) => {
    end = Math.min(end, file.size);
    if (start < 0 || start >= end) return new Uint8Array();
    let window = windows.find(({ from, bytes }) => from <= start && end <= from + bytes.length);
    if (!window) {
      if (end - start > least) return await bytesOf(file, start, end);
      const from = Math.max(0, Math.min(start, file.size - least));
      window = { from, bytes: await bytesOf(file, from, from + least) };
      if (windows.push(window) > WINDOWS_KEPT) windows.shift();
    }
    return window.bytes.subarray(start - window.from, end - window.from);
  };
}
