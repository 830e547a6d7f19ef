// Streams the rows of the PNGs that screenshots are saved as: 8-bit RGB or RGBA, not interlaced. zlib inflates them,
// many times faster than a WebAssembly decoder or `DecompressionStream`, and the whole picture is never held.
import { createInflate, createInflateRaw } from "node:zlib";
import type { Size } from "../../../media/jobs.ts";
import { SPARE, workspace } from "../../../tool/wasm.ts";
import type { PixelKernel } from "../pixels.ts";
import type { Rows } from "./types.ts";

const CHUNK_BYTES = 512 * 1024;
const ZLIB_HEADER_BYTES = 2;

/** `data` is the file's IDAT chunks, joined. */
export function pngRows(kernel: PixelKernel, data: Uint8Array, { width, height }: Size, channels: 3 | 4): Rows {
  const rowBytes = width * channels;
  const stride = rowBytes + 1 + SPARE;

  async function each(take: (row: Uint8Array) => void, strict: boolean): Promise<void> {
    // A scanline, and two rows of pixels that take turns as the one above.
    const space = workspace(kernel, 3 * stride).fill(0);
    const rows = [1, 2].map((index) => space.subarray(index * stride, index * stride + rowBytes));
    const inflate = (strict ? createInflate : createInflateRaw)({ chunkSize: CHUNK_BYTES });
    inflate.end(strict ? data : data.subarray(ZLIB_HEADER_BYTES));
    let [y, filled] = [0, 0];
    for await (const { buffer, byteOffset, length } of inflate as AsyncIterable<Uint8Array>) {
      for (let at = 0; at < length;) {
        if (y === height) throw new Error("it has more pixels than its header says");
        const size = Math.min(length - at, rowBytes + 1 - filled);
        space.set(new Uint8Array(buffer, byteOffset + at, size), filled);
        at += size;
        if ((filled = (filled + size) % (rowBytes + 1))) continue;
        const [row, above] = [rows[y & 1], rows[~y & 1]];
        if (!kernel.unfilter(space.byteOffset, above.byteOffset, row.byteOffset, rowBytes, channels)) {
          throw new Error("its pixel data is invalid");
        }
        take(row);
        if (++y === height && !strict) return;
      }
    }
    if (y < height) throw new Error("its pixel data ends early");
  }

  return { width, height, channels, opaque: channels === 3, each };
}
