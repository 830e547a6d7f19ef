// Which PNGs are streamed, and how their rows hold pixels.
import { findChunk, pngChunks } from "../containers.ts";

export const BIT_DEPTH_AT = 24;
const [GREY, RGB, PALETTE, RGBA] = [0, 2, 3, 6];

export interface PngForm {
  /** For each pixel. */
  bits: number;
  /** The RGBA colours of 256 indexes, if that is what the rows hold. */
  table?: Uint8Array;
  opaque: boolean;
}

function tableOf(colourOf: (index: number) => number[]): Uint8Array {
  const table = new Uint8Array(1024);
  for (let index = 0; index < 256; index++) table.set(colourOf(index), index * 4);
  return table;
}

/** `undefined` for the rarer forms: interlaced, 16-bit, grey with alpha, or with one colour named as transparent. */
export function streamedForm(bytes: Uint8Array): PngForm | undefined {
  const [bits, colourType, ...methods] = bytes.subarray(BIT_DEPTH_AT, BIT_DEPTH_AT + 5);
  if (![1, 2, 4, 8].includes(bits) || methods.some(Boolean)) return undefined;
  const alphas = findChunk(pngChunks(bytes), "tRNS")?.data;
  const palette = colourType === PALETTE && findChunk(pngChunks(bytes), "PLTE")?.data;
  if (palette) {
    const table = tableOf((index) => [...[0, 1, 2].map((i) => palette[index * 3 + i] ?? 0), alphas?.[index] ?? 255]);
    return { bits, table, opaque: !alphas };
  }
  if (alphas) return undefined;
  if (colourType === GREY) {
    return { bits, table: tableOf((index) => [...Array(3).fill(index * 255 / (2 ** bits - 1)), 255]), opaque: true };
  }
  if (bits === 8 && colourType === RGB) return { bits: 24, opaque: true };
  if (bits === 8 && colourType === RGBA) return { bits: 32, opaque: false };
}
