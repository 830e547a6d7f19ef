import { concat } from "../../base/bytes.ts";
import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";

/** The bytes from `start` on: `least` of them or more, unless the file ends. They must not be changed. */
export type ReadAhead = (start: number, least?: number) => Promise<Uint8Array>;

export interface ReadAheadOptions {
  /** Bytes that are already at hand, and where they start. */
  held: Uint8Array;
  from?: number;
  /** Nothing past this is fetched. */
  end?: number;
  longestStep?: number;
}

const FIRST_STEP = 64 * 1024;
const LOCAL_STEP = 256 * 1024;
const REMOTE_STEP = 4 * 1024 * 1024;

/**
 * Reads a file from front to back in steps that grow, since on a remote file each is a request. No stream stays open
 * between steps, so its user may be suspended from one page to the next. It never asks for a byte twice unless told
 * to go back, which a compressed file could do only by starting again.
 */
export function readAhead(file: OpenFile, options: ReadAheadOptions): ReadAhead {
  const { end = file.size, longestStep = file.remote ? REMOTE_STEP : LOCAL_STEP } = options;
  let { held, from = 0 } = options;
  let step = 0;

  return async (start, least = 1) => {
    const gap = start - (from + held.length);
    const kept = start < from ? new Uint8Array() : held.subarray(start - from);
    if (kept.length >= least || start + kept.length >= end) return kept;
    step = start >= from && gap < step ? Math.min(2 * step, longestStep) : FIRST_STEP;
    const next = start + kept.length;
    const fetched = await fetchRange(file, next, Math.min(end, Math.max(start + least, next + step)));
    [from, held] = [start, kept.length ? concat([kept, fetched]) : fetched];
    return held;
  };
}

async function fetchRange(file: OpenFile, start: number, end: number): Promise<Uint8Array> {
  if (!file.readAt) return await bytesOf(file, start, end);
  const bytes = new Uint8Array(end - start);
  return bytes.subarray(0, file.readAt(bytes, start));
}
