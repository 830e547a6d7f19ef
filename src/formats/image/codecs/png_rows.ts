// Streams the rows of the commonest forms of PNG. zlib inflates them, many times faster than a WebAssembly decoder or
// `DecompressionStream`, and the whole picture is never held.
import { createInflate, createInflateRaw, inflateSync } from "node:zlib";
import type { Rows, Size } from "../../../pictures/types.ts";
import { SIMD_SLACK, workspace } from "../../../kernels/wasm.ts";
import type { PixelKernel } from "../../../pictures/pixels.ts";
import { invalidImage } from "../../../pictures/failures.ts";
import type { PngForm } from "./png_form.ts";

const CHUNK_BYTES = 512 * 1024;
const AT_ONCE_BYTES = 8 * CHUNK_BYTES;
const ZLIB_HEADER_BYTES = 2;

/** Frees a buffer that zlib has filled. The collector would first let 64 MB of them gather, which is half of an isolate. */
function release({ buffer, byteOffset, length }: Uint8Array): void {
  const isSpent = buffer.byteLength >= CHUNK_BYTES && byteOffset + length === buffer.byteLength;
  if (isSpent) (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

/** Only `strict` checks the stream's header and checksum. */
async function* inflated(data: Uint8Array, size: number, strict: boolean): AsyncGenerator<Uint8Array> {
  try {
    // Each chunk of a stream is a trip to another thread.
    if (strict && size <= AT_ONCE_BYTES) {
      return yield inflateSync(data, { chunkSize: size + 64, maxOutputLength: size });
    }
    const inflate = (strict ? createInflate : createInflateRaw)({ chunkSize: CHUNK_BYTES });
    inflate.end(strict ? data : data.subarray(ZLIB_HEADER_BYTES));
    for await (const chunk of inflate) {
      yield chunk;
      release(chunk);
    }
  } catch (error) {
    throw invalidImage(error);
  }
}

/** `data` is the file's IDAT chunks, joined. */
export function pngRows(kernel: PixelKernel, data: Uint8Array, { width, height }: Size, form: PngForm): Rows {
  const { bits, table, opaque } = form;
  const [rowBytes, step] = [Math.ceil(width * bits / 8), Math.ceil(bits / 8)];
  const stride = rowBytes + 1 + SIMD_SLACK;

  async function each(take: (row: Uint8Array) => void, strict: boolean): Promise<void> {
    // A scanline, two rows that take turns as the one above, and any table with its row of colours.
    const space = workspace(kernel, 3 * stride + (table ? table.length + width * 4 : 0)).fill(0);
    const rows = [1, 2].map((index) => space.subarray(index * stride, index * stride + rowBytes));
    if (table) space.set(table, 3 * stride);
    const colours = table && space.subarray(3 * stride + table.length);
    let [y, filled] = [0, 0];
    for await (const { buffer, byteOffset, length } of inflated(data, height * (rowBytes + 1), strict)) {
      for (let at = 0; at < length;) {
        if (y === height) throw invalidImage("it has more pixels than its header says");
        const size = Math.min(length - at, rowBytes + 1 - filled);
        space.set(new Uint8Array(buffer, byteOffset + at, size), filled);
        at += size;
        if ((filled = (filled + size) % (rowBytes + 1))) continue;
        const [row, above] = [rows[y & 1], rows[~y & 1]];
        if (!kernel.unfilter(space.byteOffset, above.byteOffset, row.byteOffset, rowBytes, step)) {
          throw invalidImage("its pixel data is invalid");
        }
        if (colours) kernel.lookUp(row.byteOffset, width, bits, space.byteOffset + 3 * stride, colours.byteOffset);
        take(colours ?? row);
        if (++y === height && !strict) return;
      }
    }
    if (y < height) throw invalidImage("its pixel data ends early");
  }

  return { width, height, channels: step === 3 ? 3 : 4, opaque, each };
}
