// The bytes of a zip's entry. The file is read only while a chunk is awaited, so a reader may pause between pages.
import { crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import { concat, viewOf } from "../../base/bytes.ts";
import { messageOf, ReadError } from "../../base/errors.ts";
import { quote } from "../../base/quote.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import { refuseBomb } from "../gzip/bomb.ts";
import { streamOf } from "../gzip/stream_of.ts";
import type { Zip, ZipEntry } from "./entries.ts";

export const STORED = 0;
export const DEFLATE = 8;
const DEFLATE64 = 9;

const LOCAL_HEADER = { signature: 0x04034b50, size: 30 };
/** Up to this size, one call that inflates it all is quicker than setting up a stream. */
const SMALL_ENTRY = 512 * 1024;
/** Deflate expands at most a thousandfold, so this bounds what one step can produce. */
const INFLATE_STEP = 16 * 1024;
const STORED_STEP = 64 * 1024;

/** Where the entry's bytes lie in the file, as they are stored. */
export async function dataRange(zip: Zip, entry: ZipEntry): Promise<{ start: number; end: number }> {
  if (entry.encrypted) throw documentPassword();
  const header = viewOf(await zip.read(entry.offset, entry.offset + LOCAL_HEADER.size));
  if (header.byteLength < LOCAL_HEADER.size || header.getUint32(0, true) !== LOCAL_HEADER.signature) {
    throw damaged(entry, "is not where the directory says");
  }
  const start = entry.offset + LOCAL_HEADER.size + header.getUint16(26, true) + header.getUint16(28, true);
  return { start, end: start + entry.compressedSize };
}

/** The entry's content in order, checked against the size and checksum that the directory gives. */
export async function* entryChunks(zip: Zip, entry: ZipEntry): AsyncGenerator<Uint8Array> {
  const { maxExpandedBytes } = zip.context.limits;
  if (entry.size > maxExpandedBytes) throw overLimit("maxExpandedBytes", maxExpandedBytes);
  yield* checkedChunks(zip, entry);
}

async function* checkedChunks(zip: Zip, entry: ZipEntry): AsyncGenerator<Uint8Array> {
  let size = 0;
  let crc = 0;
  for await (const chunk of await expand(zip, entry)) {
    size += chunk.length;
    if (size > entry.size) throw damaged(entry, "is longer than the directory says");
    if (chunk.length === 0) continue;
    crc = crc32(chunk, crc);
    if (size === entry.size && crc !== entry.crc) throw damaged(entry, "fails its checksum");
    yield chunk;
  }
  if (size < entry.size) throw damaged(entry, "ends early");
}

/** The entry's content, whole. */
export async function entryBytes(zip: Zip, entry: ZipEntry): Promise<Uint8Array> {
  const { maxHeldBytes } = zip.context.limits;
  if (entry.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  const chunks: Uint8Array[] = [];
  for await (const chunk of entryChunks(zip, entry)) {
    chunks.push(chunk);
    await zip.context.pace();
  }
  return concat(chunks);
}

/** The entry's content as a stream, which pulls nothing ahead. It may be a log, so only a bomb is held to a size. */
export function entryStream(zip: Zip, entry: ZipEntry): ReadableStream<Uint8Array> {
  refuseBomb(Math.min(entry.compressedSize, zip.size), entry.size, zip.context.limits);
  return streamOf(checkedChunks(zip, entry));
}

async function expand(zip: Zip, entry: ZipEntry): Promise<AsyncIterable<Uint8Array> | Uint8Array[]> {
  const { start, end } = await dataRange(zip, entry);
  async function* stored(step: number): AsyncGenerator<Uint8Array> {
    for (let at = start; at < end; at += step) {
      const bytes = await zip.read(at, Math.min(end, at + step));
      if (bytes.length === 0) return;
      yield bytes;
    }
  }
  if (entry.size === 0) return [];
  if (entry.method === STORED) return stored(STORED_STEP);
  if (entry.method === DEFLATE64) return (await import("./deflate64.ts")).inflate64(zip, start, end);
  if (entry.method !== DEFLATE) {
    const message = `${quote(entry.name, 200)} is compressed with zip method ${entry.method}, which cannot be read. ` +
      "Unpack it with a program such as 7z.";
    throw new ReadError("unsupported_format", message);
  }
  if (Math.max(entry.size, entry.compressedSize) > SMALL_ENTRY) return inflate(stored(INFLATE_STEP), entry);
  const compressed = await zip.read(start, end);
  try {
    return [inflateRawSync(compressed, { maxOutputLength: entry.size, chunkSize: entry.size + 64 })];
  } catch (error) {
    throw undecodable(entry, error);
  }
}

async function* inflate(steps: AsyncIterable<Uint8Array>, entry: ZipEntry): AsyncGenerator<Uint8Array> {
  const inflater = createInflateRaw({ chunkSize: 128 * 1024 });
  const output: Uint8Array[] = [];
  let failure: ReadError | undefined;
  let wake = (): void => {};
  inflater.on("data", (chunk) => output.push(chunk)).on("end", () => wake()).on("error", (error) => {
    failure = undecodable(entry, error);
    wake();
  });
  /** An error may be reported before, after or in place of the callback of the write that caused it. */
  async function untilWoken(start: () => void): Promise<void> {
    if (!failure && !inflater.readableEnded) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        start();
      });
    }
    if (failure) throw failure;
  }
  try {
    for await (const step of steps) {
      await untilWoken(() => inflater.write(step, () => wake()));
      yield* output.splice(0);
    }
    await untilWoken(() => inflater.end());
    yield* output;
  } finally {
    inflater.destroy();
  }
}

function damaged(entry: ZipEntry, fault: string, cause?: unknown): ReadError {
  return invalidDocument(`${entry.name.slice(-100)} ${fault}`, cause);
}

function undecodable(entry: ZipEntry, error: unknown): ReadError {
  return damaged(entry, `does not inflate: ${messageOf(error)}`, error);
}
