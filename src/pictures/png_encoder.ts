// The chunks of a PNG, around the kernel that packs and compresses its rows.
import { crc32 } from "node:zlib";
import type { Raster, Size } from "./types.ts";
import { be32, concat } from "../base/bytes.ts";
import { utf8 } from "../base/utf8.ts";
import { SIMD_SLACK, workspace } from "../kernels/wasm.ts";
import type { PixelKernel } from "./pixels.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [RGB_COLOUR, PALETTE_COLOUR] = [2, 3];
/** Each band of about this many pixels is compressed by itself, so the kernel never holds a whole picture. */
const BAND_PIXELS = 256 * 1024;

function chunk(type: string, data: ArrayLike<number>): ArrayLike<number>[] {
  const body = concat([utf8(type), data]);
  return [be32(data.length), body, be32(crc32(body))];
}

function fileOf({ width, height }: Size, bits: number, colour: number, chunks: ArrayLike<number>[]): Uint8Array {
  const header = chunk("IHDR", [...be32(width), ...be32(height), bits, colour, 0, 0, 0]);
  return concat([SIGNATURE, ...header, ...chunks, ...chunk("IEND", [])]);
}

/** The raster's exact colours. */
export function encodePng(kernel: PixelKernel, raster: Raster): Uint8Array {
  const { pixels, width, height } = raster;
  const [stride, band] = [width * 4, Math.min(height, Math.ceil(BAND_PIXELS / width))];
  const most = (3 * width + 1) * band + SIMD_SLACK;
  // Matching reuses the room of the pixels, which follow the row above them.
  const scanlines = 4 * most + stride;
  const out = scanlines + most;
  const space = workspace(kernel, out + 2 * most + 512);
  const at = space.byteOffset;
  const chunks: ArrayLike<number>[] = [];
  kernel.startDeflate();
  for (let top = 0; top < height; top += band) {
    const rows = Math.min(band, height - top);
    if (top) space.set(pixels.subarray((top - 1) * stride, (top + rows) * stride));
    else space.fill(0, 0, stride).set(pixels.subarray(0, rows * stride), stride);
    const length = kernel.packRgb(at + stride, width, rows, at + scanlines);
    const size = kernel.deflate(at + scanlines, length, true, top + rows === height, at, at + out);
    chunks.push(...chunk("IDAT", space.subarray(out, out + size)));
  }
  return fileOf(raster, 8, RGB_COLOUR, chunks);
}

/**
 * The raster at 16 levels a channel, if that leaves at most 256 colours. For a page of text this is sharper, smaller
 * and quicker than JPEG.
 */
export function encodePalettePng(kernel: PixelKernel, raster: Raster): Uint8Array | undefined {
  const { pixels, width, height } = raster;
  const most = (width + 1) * height + SIMD_SLACK;
  // Matching reuses the room of the pixels, and the output that of the indexes.
  const [indexes, scanlines, palette] = [4 * most, 6 * most + 512, 7 * most + 1024];
  const space = workspace(kernel, palette + 256 * 3);
  space.set(pixels);
  const at = space.byteOffset;
  const colours = kernel.index(at, width * height, at + indexes, at + palette);
  if (!colours) return undefined;
  const bits = colours <= 16 ? 4 : 8;
  const length = kernel.pack(at + indexes, width, height, bits, at + scanlines);
  kernel.startDeflate();
  const size = kernel.deflate(at + scanlines, length, false, true, at, at + indexes);
  return fileOf(raster, bits, PALETTE_COLOUR, [
    ...chunk("PLTE", space.subarray(palette, palette + colours * 3)),
    ...chunk("IDAT", space.subarray(indexes, indexes + size)),
  ]);
}
