// Operations on rasters, through the pixel kernel.
import { codec } from "../../media/instances.ts";
import type { Assets, Rectangle, Size } from "../../media/jobs.ts";
import { instantiate, type Kernel, SPARE, workspace } from "../../tool/wasm.ts";
import type { Raster } from "./codecs/types.ts";
import { isTurned, type Turn, turned } from "./geometry.ts";

export interface PixelKernel extends Kernel {
  outline(): number;
  isOpaque(at: number, pixels: number): number;
  flatten(at: number, width: number, height: number, ground: number): number;
  shrink(at: number, width: number, height: number, boxWidth: number, boxHeight: number): void;
  countShaded(at: number, pixels: number): number;
  index(at: number, pixels: number, target: number, palette: number): number;
  pack(at: number, width: number, height: number, bits: number, target: number): number;
}

export const loadPixelKernel: (assets: Assets) => Promise<PixelKernel> = codec((assets) =>
  instantiate(assets, "pixels")
);

const [WHITE, GREY, DARK] = [255, 144, 32];
/** Rows pass through the kernel in bands of about this size, so that it never holds a whole image. */
const BAND_BYTES = 256 * 1024;
/** Beyond this many pixels a side, the sum over a box could overflow. */
const MAX_BOX = 4000;

function reduceOn(
  kernel: PixelKernel,
  { pixels, width, opaque }: Raster,
  crop: Rectangle,
  box: Size,
  ground: number,
): Raster & { transparent: boolean } {
  const size = { width: Math.ceil(crop.width / box.width), height: Math.ceil(crop.height / box.height) };
  const reduced = new Uint8Array(size.width * size.height * 4);
  const stride = crop.width * 4;
  const bandRows = box.height * Math.ceil(BAND_BYTES / stride / box.height);
  const band = workspace(kernel, Math.min(bandRows, crop.height) * stride);
  let transparent = false;

  for (let top = 0; top < crop.height; top += bandRows) {
    const rows = Math.min(bandRows, crop.height - top);
    for (let row = 0; row < rows; row++) {
      const from = ((crop.top + top + row) * width + crop.left) * 4;
      band.set(pixels.subarray(from, from + stride), row * stride);
    }
    if (!opaque && kernel.flatten(band.byteOffset, crop.width, rows, ground)) transparent = true;
    if (box.width * box.height > 1) kernel.shrink(band.byteOffset, crop.width, rows, box.width, box.height);
    reduced.set(band.subarray(0, Math.ceil(rows / box.height) * size.width * 4), top / box.height * size.width * 4);
  }
  return { pixels: reduced, ...size, transparent };
}

/**
 * Crops a raster, makes it opaque, and shrinks it by whole factors to no less than `target`. The ground is chosen
 * against whatever borders on the transparent parts: white for dark ink, dark for light ink, grey for both.
 */
export function reduce(
  kernel: PixelKernel,
  raster: Raster,
  crop: Rectangle,
  target: Size,
): Raster & { ground?: number } {
  const factor = (side: keyof Size): number => Math.min(MAX_BOX, Math.max(1, Math.floor(crop[side] / target[side])));
  const box = { width: factor("width"), height: factor("height") };
  const outline = (): BigUint64Array => new BigUint64Array(kernel.memory.buffer, kernel.outline(), 3);
  outline().fill(0n);
  const onWhite = reduceOn(kernel, raster, crop, box, WHITE);
  if (!onWhite.transparent) return onWhite;

  const [all, dark, light] = outline();
  const ground = light * 8n <= all ? WHITE : dark * 16n <= all ? DARK : GREY;
  return { ...ground === WHITE ? onWhite : reduceOn(kernel, raster, crop, box, ground), ground };
}

export function isOpaque(kernel: PixelKernel, { pixels, opaque }: Raster): boolean {
  const band = workspace(kernel, BAND_BYTES);
  for (let at = 0; !opaque && at < pixels.length; at += BAND_BYTES) {
    const part = pixels.subarray(at, at + BAND_BYTES);
    band.set(part);
    if (!kernel.isOpaque(band.byteOffset, part.length / 4)) return false;
  }
  return true;
}

export function upright(raster: Raster, turn: Turn): Raster {
  if (!isTurned(turn)) return raster;
  const { width, height } = turned(raster, turn);
  const from = new Uint32Array(raster.pixels.buffer, raster.pixels.byteOffset, width * height);
  const to = new Uint32Array(from.length);
  const steps = [turn.mirrorX ? -1 : 1, turn.mirrorY ? -raster.width : raster.width];
  const [across, down] = turn.swap ? steps.reverse() : steps;
  const origin = (turn.mirrorX ? raster.width - 1 : 0) + (turn.mirrorY ? from.length - raster.width : 0);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0, at = origin + y * down; x < width; x++, at += across) to[out++] = from[at];
  }
  return { pixels: new Uint8Array(to.buffer), width, height };
}

/** The share of pixels that lie in gentle gradients. It is high in photographs and scans, and low in text and charts. */
export function shadedShare(kernel: PixelKernel, { pixels, width, height }: Raster): number {
  const space = workspace(kernel, pixels.length);
  space.set(pixels);
  return kernel.countShaded(space.byteOffset, width * height) / (width * height);
}

export interface Indexed {
  /** PNG scanlines, good until the kernel is next used. */
  scanlines: Uint8Array;
  palette: Uint8Array;
  bits: 4 | 8;
}

/** The raster at 16 levels a channel, if that leaves at most 256 colours. */
export function indexed(kernel: PixelKernel, { pixels, width, height }: Raster): Indexed | undefined {
  const indexes = pixels.length + SPARE;
  const palette = indexes + width * height + SPARE;
  const space = workspace(kernel, palette + 256 * 3);
  space.set(pixels);
  const at = space.byteOffset;
  const colours = kernel.index(at, width * height, at + indexes, at + palette);
  if (!colours) return undefined;
  const bits = colours <= 16 ? 4 : 8;
  const size = kernel.pack(at + indexes, width, height, bits, at);
  return { scanlines: space.subarray(0, size), palette: space.subarray(palette, palette + colours * 3), bits };
}
