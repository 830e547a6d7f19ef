// Reading bytes from an open file, whatever it is backed by.
import { orAbort } from "../base/abort.ts";
import { ReadError } from "../base/errors.ts";
import { MIB } from "../base/limits.ts";
import * as failures from "../base/failures.ts";
import { codeOf, fileError, type OpenFile } from "./file_system.ts";

export const URI_PREFIX = "tool-output:///";

/** An open file or blob, for the length of one call. */
export interface Source {
  /** An absolute path or a blob's URI. */
  name: string;
  file: OpenFile;
  /** The first bytes; all of them for a small file. */
  head: Uint8Array;
  /** Names this exact content, if that can be told without reading it. */
  cacheKey?: string;
  /** For a blob, the conversation that it was opened for: the same key may name other content in another. */
  owner?: string;
  /** The path that was asked for only looked like `name`. */
  renamed?: boolean;
  signal?: AbortSignal;
  pace(): Promise<void> | undefined;
}

export const HEAD_BYTES = 64 * 1024;
/** A cursor's fingerprint covers this much at the file's start, and this much at its own place. */
export const ANCHOR_BYTES = 1024;
/** Blocks of this size stay in the processor's cache between being read and being scanned. */
export const BLOCK_BYTES = 256 * 1024;

/** The most that is read or copied without a pause: a few milliseconds' worth. */
const STEP_BYTES = 6 * MIB;

export function toReadError(name: string, error: unknown): ReadError {
  if (error instanceof ReadError) return error;
  const code = codeOf(error);
  if (code === "ESTALE") return failures.changedMidRead(name);
  return code === "EACCES" || code === "EPERM" ? failures.denied(name, error) : failures.unreadable(name, error);
}

/** Reads a range in order, into whichever buffers the caller brings. */
interface RangeReader {
  /** Fills `target`, and returns the count, which is short only at the end of the file. */
  fill(target: Uint8Array): Promise<number>;
  close(): void;
}

function streamReader({ file, signal, pace }: Omit<Source, "head">, start: number, end: number): RangeReader {
  const reader = file.stream(start, end).getReader();
  let chunk: Uint8Array | undefined = new Uint8Array();
  return {
    async fill(target) {
      let filled = 0;
      while (chunk && filled < target.length) {
        const taken = chunk.subarray(0, Math.min(target.length - filled, STEP_BYTES));
        target.set(taken, filled);
        filled += taken.length;
        chunk = chunk.subarray(taken.length);
        await pace();
        if (!chunk.length && filled < target.length) chunk = (await orAbort(reader.read(), signal)).value;
      }
      return filled;
    },
    close: () => void reader.cancel().catch(() => {}),
  };
}

const fresh = (length: number): Uint8Array => new Uint8Array(length);

/** As many of the bytes from `start` to `end` as exist. */
export async function readUpTo(
  source: Omit<Source, "head">,
  start: number,
  end: number,
  allocate = fresh,
): Promise<Uint8Array> {
  const bytes = allocate(end - start);
  if (source.file.readAt && bytes.length <= STEP_BYTES) return bytes.subarray(0, source.file.readAt(bytes, start));
  const reader = streamReader(source, start, end);
  try {
    return bytes.subarray(0, await reader.fill(bytes));
  } finally {
    reader.close();
  }
}

function expectAll(got: number, wanted: number): void {
  if (got < wanted) throw fileError("ESTALE", "The file shrank.");
}

/** The bytes from `start` to `end`, or to the end of the file. The caller must not change them. */
export async function readRange(source: Source, start: number, end: number, allocate = fresh): Promise<Uint8Array> {
  end = Math.min(end, source.file.size);
  if (end <= source.head.length || start >= end) return source.head.subarray(start, end);
  try {
    const bytes = await readUpTo(source, start, end, allocate);
    expectAll(bytes.length, end - start);
    return bytes;
  } catch (error) {
    throw toReadError(source.name, error);
  }
}

/** The same with no wait, from a file that has `readAt`. */
export function readRangeNow({ name, file }: Source, start: number, end: number): Uint8Array {
  const bytes = fresh(Math.max(0, Math.min(end, file.size) - start));
  try {
    expectAll(file.readAt!(bytes, start), bytes.length);
    return bytes;
  } catch (error) {
    throw toReadError(name, error);
  }
}

/**
 * Passes over the file from `start` in whole blocks, until `visit` returns true. Each block is put into
 * `buffer(length)` and visited with no pause between, so scans that overlap can share one buffer.
 */
export async function scan(
  source: Source,
  start: number,
  buffer: (length: number) => Uint8Array,
  visit: (length: number, position: number) => boolean,
): Promise<void> {
  const { file } = source;
  const reader = file.readAt ? undefined : streamReader(source, start, file.size);
  const staging = reader && new Uint8Array(Math.min(BLOCK_BYTES, file.size - start));
  try {
    for (let position = start; position < file.size; position += BLOCK_BYTES) {
      const length = Math.min(BLOCK_BYTES, file.size - position);
      try {
        if (reader && staging) {
          expectAll(await reader.fill(staging.subarray(0, length)), length);
          buffer(length).set(staging.subarray(0, length));
        } else expectAll(file.readAt!(buffer(length), position), length);
      } catch (error) {
        throw toReadError(source.name, error);
      }
      if (visit(length, position)) return;
      const pause = source.pace();
      if (pause) await pause;
    }
  } finally {
    reader?.close();
  }
}
