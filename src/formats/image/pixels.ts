// Operations on rasters, through the pixel kernel.
import { codec } from "../../media/instances.ts";
import type { Assets } from "../../media/jobs.ts";
import { instantiate, type Kernel, SPARE, workspace } from "../../tool/wasm.ts";
import type { Raster } from "./codecs/types.ts";
import { isTurned, type Turn, turned } from "./geometry.ts";

export interface PixelKernel extends Kernel {
  unfilter(line: number, above: number, out: number, bytes: number, channels: number): number;
  deflate(at: number, length: number, steps: number, target: number): number;
  countShaded(at: number, pixels: number): number;
  index(at: number, pixels: number, target: number, palette: number): number;
  pack(at: number, width: number, height: number, bits: number, target: number): number;
}

export const loadPixelKernel: (assets: Assets) => Promise<PixelKernel> = codec((assets) =>
  instantiate(assets, "pixels")
);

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

/** Only one row in this many is looked at. It is prime, so that it falls in with no pattern of lines. */
const SAMPLED_ROWS = 7;

/** The share of pixels that lie in gentle gradients. It is high in photographs and scans, and low in text and charts. */
export function shadedShare(kernel: PixelKernel, { pixels, width, height }: Raster): number {
  const row = workspace(kernel, width * 4);
  let shaded = 0;
  for (let y = 0; y < height; y += SAMPLED_ROWS) {
    row.set(pixels.subarray(y * row.length, (y + 1) * row.length));
    shaded += kernel.countShaded(row.byteOffset, width);
  }
  return shaded / width / Math.ceil(height / SAMPLED_ROWS);
}

export interface Indexed {
  /** Compressed PNG scanlines, good until the kernel is next used. */
  data: Uint8Array;
  palette: Uint8Array;
  bits: 4 | 8;
}

/** The raster at 16 levels a channel, if that leaves at most 256 colours. */
export function indexed(kernel: PixelKernel, raster: Raster): Indexed | undefined {
  const { width, height } = raster;
  const most = (width + 1) * height + SPARE;
  // Matching reuses the room of the pixels, and the output that of the indexes.
  const [indexes, scanlines, palette] = [4 * most, 6 * most + 512, 7 * most + 1024];
  const space = workspace(kernel, palette + 256 * 3);
  space.set(raster.pixels);
  const at = space.byteOffset;
  const colours = kernel.index(at, width * height, at + indexes, at + palette);
  if (!colours) return undefined;
  const bits = colours <= 16 ? 4 : 8;
  const size = kernel.deflate(
    at + scanlines,
    kernel.pack(at + indexes, width, height, bits, at + scanlines),
    at,
    at + indexes,
  );
  return {
    data: space.subarray(indexes, indexes + size),
    palette: space.subarray(palette, palette + colours * 3),
    bits,
  };
}
