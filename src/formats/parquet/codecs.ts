// The compressions of a page, besides Snappy, which hyparquet has. None produces more than the page's stated size.
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { decompress } from "fzstd";
import type { Compressors } from "hyparquet";
import { viewOf } from "../../base/bytes.ts";

/** Decodes one LZ4 block into `output` from `at`, and returns where it ended. */
function lz4Block(input: Uint8Array, output: Uint8Array, at: number): number {
  let position = 0;
  function lengthFrom(nibble: number): number {
    for (let more = nibble === 15; more; more = input[position++] === 255) nibble += input[position];
    return nibble;
  }
  while (true) {
    const token = input[position++];
    const literals = lengthFrom(token >> 4);
    output.set(input.subarray(position, position + literals), at);
    at += literals;
    position += literals;
    if (!(position < input.length)) return at;
    const distance = input[position++] | input[position++] << 8;
    const end = at + lengthFrom(token & 15) + 4;
    if (distance === 0 || distance > at || end > output.length) throw new Error("an LZ4 match is out of range");
    for (; at < end; at++) output[at] = output[at - distance];
  }
}

function lz4(input: Uint8Array, size: number): Uint8Array {
  const output = new Uint8Array(size);
  return output.subarray(0, lz4Block(input, output, 0));
}

/** Hadoop puts two sizes before each block. Other writers use the same codec number for a bare block. */
function hadoopLz4(input: Uint8Array, size: number): Uint8Array {
  const blocks: Uint8Array[] = [];
  let rest = input;
  while (rest.length > 8 && viewOf(rest).getUint32(4) <= rest.length - 8) {
    blocks.push(rest.subarray(8, 8 + viewOf(rest).getUint32(4)));
    rest = rest.subarray(8 + blocks.at(-1)!.length);
  }
  if (rest.length) return lz4(input, size);
  const output = new Uint8Array(size);
  return output.subarray(0, blocks.reduce((at, block) => lz4Block(block, output, at), 0));
}

export const compressors: Compressors = {
  GZIP: (input, size) => new Uint8Array(gunzipSync(input, { maxOutputLength: size || 1 })),
  BROTLI: (input, size) => new Uint8Array(brotliDecompressSync(input, { maxOutputLength: size || 1 })),
  ZSTD: (input, size) => decompress(input, new Uint8Array(size)),
  LZ4: hadoopLz4,
  LZ4_RAW: lz4,
};
