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
  /** `name` with its links followed. */
  realPath: string;
  /** For a member that is produced in order, `size` is `Infinity` until the end has been read. */
  file: OpenFile;
  /** The first `HEAD_BYTES`, or all of a smaller file. */
  head: Uint8Array;
  /** Names this exact content, if that can be told without reading it. */
  cacheKey?: string;
  /** For a blob, the conversation that it was opened for: the same key may name other content in another. */
  owner?: string;
  /** The path that was asked for only looked like `name`. */
  renamed?: boolean;
  /** The lines that the path named, as in `a.ts:12`. */
  range?: { offset: number; limit?: number };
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
  if (typeof code !== "string" || !code.startsWith("E")) return failures.unexpected(error);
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

const firstOf = (bytes: Uint8Array, count: number): Uint8Array =>
  count < bytes.length ? bytes.subarray(0, count) : bytes;

/** As many of the bytes from `start` to `end` as exist. */
export async function readUpTo(
  source: Omit<Source, "head">,
  start: number,
  end: number,
  allocate = fresh,
): Promise<Uint8Array> {
  const bytes = allocate(end - start);
  if (source.file.readAt && bytes.length <= STEP_BYTES) return firstOf(bytes, source.file.readAt(bytes, start));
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
    expectAll(bytes.length, Math.min(end, source.file.size) - start);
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
 * Reads a file in whole blocks, into memory that overlapping reads share. `ready` does any waiting, so that a block
 * can be taken and used with no pause between.
 */
export class BlockReader {
  /** Where the next block starts. */
  position: number;
  readonly #source: Source;
  readonly #stream?: RangeReader;
  #staging?: Uint8Array;
  #staged = 0;

  constructor(source: Source, start: number) {
    this.position = start;
    this.#source = source;
    if (!source.file.readAt && source.file.size > source.head.length) {
      this.#stream = streamReader(source, start, source.file.size);
    }
  }

  /** The length of the next block, which is 0 at the end. */
  async ready(): Promise<number> {
    const { file, name, pace } = this.#source;
    await pace();
    const length = Math.max(0, Math.min(BLOCK_BYTES, file.size - this.position));
    if (!this.#stream || !length) return this.#staged = length;
    try {
      this.#staged = await this.#stream.fill((this.#staging ??= new Uint8Array(length)).subarray(0, length));
      expectAll(this.#staged, Math.min(length, file.size - this.position));
      return this.#staged;
    } catch (error) {
      throw toReadError(name, error);
    }
  }

  /** Puts the block that is ready into `target`, which has its length. */
  take(target: Uint8Array): Uint8Array {
    const { file, name, head } = this.#source;
    try {
      if (this.#staging) target.set(this.#staging.subarray(0, this.#staged));
      else if (file.readAt) expectAll(file.readAt(target, this.position), this.#staged);
      else target.set(head.subarray(this.position, this.position + this.#staged));
    } catch (error) {
      throw toReadError(name, error);
    }
    this.position += this.#staged;
    return target;
  }

  close(): void {
    this.#stream?.close();
  }
}

/** Passes over the file from `start`, each block in `buffer(length)`, until `visit` returns true. */
export async function scan(
  source: Source,
  start: number,
  buffer: (length: number) => Uint8Array,
  visit: (block: Uint8Array, position: number) => boolean,
): Promise<void> {
  const blocks = new BlockReader(source, start);
  try {
    for (let length; (length = await blocks.ready());) {
      const { position } = blocks;
      if (visit(blocks.take(buffer(length)), position)) return;
    }
  } finally {
    blocks.close();
  }
}
