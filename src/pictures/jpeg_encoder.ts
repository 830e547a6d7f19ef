// The headers and tables of a baseline JPEG, around the kernel that writes its scan.
import { codec, type Codecs } from "../jobs/codecs.ts";
import { instantiate, type Kernel, workspace } from "../kernels/wasm.ts";
import { be16, concat } from "../base/bytes.ts";
import type { Raster } from "./types.ts";

export interface JpegKernel extends Kernel {
  scales(): number;
  codes(): number;
  zigzag(): number;
  encode(pixels: number, width: number, height: number, side: number, target: number, capacity: number): number;
}

const numbers = (text: string, radix: number): number[] => text.trim().split(/\s+/).map((n) => parseInt(n, radix));
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

// The example tables of ITU-T T.81, annex K. Entries left out at the end of a quantizing table are 99.
const QUANTIZERS = [
  `16 11 10 16 24 40 51 61  12 12 14 19 26 58 60 55  14 13 16 24 40 57 69 56  14 17 22 29 51 87 80 62
   18 22 37 56 68 109 103 77  24 35 55 64 81 104 113 92  49 64 78 87 103 121 120 101  72 92 95 98 112 100 103`,
  "17 18 24 47 99 99 99 99  18 21 26 66 99 99 99 99  24 26 56 99 99 99 99 99  47 66",
].map((table) => numbers(table, 10));

/** Every run and size, and the two special codes. Those with long codes come in this order. */
const AC_SYMBOLS = range(256).filter((symbol) => (symbol & 15) <= 10 && (symbol & 15 || symbol % 0xf0 === 0));

function acSymbols(short: string): number[] {
  return [...new Set([...numbers(short, 16), ...AC_SYMBOLS])];
}

/** The number of codes of each length, and their symbols: luma DC and AC, then chroma's. */
const HUFFMAN = [
  { id: 0x00, counts: "0 1 5 1 1 1 1 1 1 0 0 0 0 0 0 0", symbols: range(12) },
  {
    id: 0x10,
    counts: "0 2 1 3 3 2 4 3 5 5 4 4 0 0 1 125",
    symbols: acSymbols(
      "1 2 3 0 4 11 5 12 21 31 41 6 13 51 61 7 22 71 14 32 81 91 a1 8 23 42 b1 c1 15 52 d1 f0 24 33 62 72 82",
    ),
  },
  { id: 0x01, counts: "0 3 1 1 1 1 1 1 1 1 1 0 0 0 0 0", symbols: range(12) },
  {
    id: 0x11,
    counts: "0 2 1 2 4 4 3 4 7 5 4 4 0 1 2 119",
    symbols: acSymbols(
      `0 1 2 3 11 4 5 21 31 6 12 41 51 7 61 71 13 22 32 81 8 14 42 91 a1 b1 c1 9 23 33 52 f0 15 62 72 d1
      a 16 24 34 e1 25 f1`,
    ),
  },
].map((table) => ({ ...table, counts: numbers(table.counts, 10) }));

/** Row-major positions in zigzag order: by diagonal, and along each in alternate directions. */
const ZIGZAG = range(64).sort((a, b) => {
  const diagonal = (a >> 3) + (a & 7);
  return diagonal - (b >> 3) - (b & 7) || (diagonal % 2 ? a - b : b - a);
});

const columnMajor = (position: number): number => (position & 7) << 3 | position >> 3;
/** The factor by which the kernel's DCT overstates frequency `k`. */
const gain = (k: number): number => k ? 4 * Math.cos(k * Math.PI / 16) : Math.sqrt(8);
/** The kernel multiplies by 32,768ths, and its samples are in halves of a level. */
const ONE_LEVEL = 32_768 / 2;

export const loadJpegEncoder: (codecs: Codecs) => Promise<JpegKernel> = codec(async (codecs) => {
  const kernel = await instantiate<JpegKernel>(codecs, "jpeg");
  new Uint8Array(kernel.memory.buffer, kernel.zigzag(), 64).set(ZIGZAG.map(columnMajor));
  HUFFMAN.forEach(({ counts, symbols }, table) => {
    const codes = new Uint32Array(kernel.memory.buffer, kernel.codes() + table * 1024, 256);
    for (let length = 1, code = 0, next = 0; length <= 16; length++, code <<= 1) {
      for (let left = counts[length - 1]; left; left--) codes[symbols[next++]] = code++ << 8 | length;
    }
  });
  return kernel;
});

function segment(marker: number, body: number[]): number[] {
  return [0xff, marker, ...be16(body.length + 2), ...body];
}

export interface JpegOptions {
  /** From 1 to 95, on libjpeg's scale. */
  quality: number;
  /** Keep colour at full resolution, as coloured text needs. */
  sharpColour: boolean;
  maxBytes: number;
}

/** The file, or `undefined` if it would be over `maxBytes`. */
export function encodeJpeg(
  kernel: JpegKernel,
  { pixels, width, height }: Raster,
  { quality, sharpColour, maxBytes }: JpegOptions,
): Uint8Array | undefined {
  const percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
  const scales = new Int16Array(kernel.memory.buffer, kernel.scales(), 128);
  const quantizers = QUANTIZERS.flatMap((base, table) => [
    table,
    ...ZIGZAG.map((position) => {
      const step = Math.min(255, Math.max(1, Math.round((base[position] ?? 99) * percent / 100)));
      scales[table * 64 + columnMajor(position)] = Math.round(
        ONE_LEVEL / (step * gain(position >> 3) * gain(position & 7)),
      );
      return step;
    }),
  ]);
  const header = [
    ...[0xff, 0xd8],
    ...segment(0xe0, [0x4a, 0x46, 0x49, 0x46, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0]), // JFIF 1.1, square pixels
    ...segment(0xdb, quantizers),
    ...segment(0xc0, [8, ...be16(height), ...be16(width), 3, 1, sharpColour ? 0x11 : 0x22, 0, 2, 0x11, 1, 3, 0x11, 1]),
    ...segment(0xc4, HUFFMAN.flatMap(({ id, counts, symbols }) => [id, ...counts, ...symbols])),
    ...segment(0xda, [3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]),
  ];

  const capacity = Math.max(0, maxBytes - header.length - 16);
  const space = workspace(kernel, pixels.length + capacity + 4096);
  space.set(pixels);
  const at = space.byteOffset;
  const size = kernel.encode(at, width, height, sharpColour ? 8 : 16, at + pixels.length, capacity);
  return size ? concat([header, space.subarray(pixels.length, pixels.length + size), [0xff, 0xd9]]) : undefined;
}
