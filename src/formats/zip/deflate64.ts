// Deflate64, which Windows uses for large files and no runtime has built in.
import { loadInflater } from "../gzip/inflater.ts";
import type { Zip } from "./entries.ts";

const STEP = 32 * 1024;

/** It stops at damage or at the end of the range, which the caller tells by the size and the checksum. */
export async function* inflate64(zip: Zip, start: number, end: number): AsyncGenerator<Uint8Array> {
  const inflater = await loadInflater(zip.context.wasm);
  const state = inflater.start("deflate64");
  while (true) {
    const { bytes, consumed, status } = inflater.step(state, await zip.read(start, Math.min(end, start + STEP)));
    yield bytes;
    if (status !== "more" || consumed + bytes.length === 0) return;
    start += consumed;
    await zip.context.pace();
  }
}
