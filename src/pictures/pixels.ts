// Operations on rasters, through the pixel kernel.
import { codec, type Codecs } from "../jobs/codecs.ts";
import { instantiate, type Kernel, workspace } from "../kernels/wasm.ts";
import type { Raster, Size } from "./types.ts";
import { isSameSize, isTurned, type Turn, turned } from "./geometry.ts";

export interface PixelKernel extends Kernel {
  unfilter(line: number, above: number, out: number, bytes: number, step: number): number;
  lookUp(at: number, width: number, bits: number, table: number, out: number): void;
  startDeflate(): void;
  deflate(at: number, length: number, rgb: boolean, last: boolean, steps: number, target: number): number;
  countShaded(at: number, pixels: number): number;
  index(at: number, pixels: number, target: number, palette: number): number;
  pack(at: number, width: number, height: number, bits: number, target: number): number;
  packRgb(at: number, width: number, height: number, target: number): number;
}

export const loadPixelKernel: (codecs: Codecs) => Promise<PixelKernel> = codec((codecs) =>
  instantiate(codecs, "pixels")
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

/** By the plain formula, which knows nothing of real inks. */
export function inkToRgb(pixels: Uint8Array): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const light = pixels[at + 3] / 255;
    for (let channel = at; channel < at + 3; channel++) pixels[channel] = pixels[channel] * light + 0.5;
    pixels[at + 3] = 255;
  }
}

/** The raster at the top left of a white one of `size`. */
export function withMargin(raster: Raster, size: Size): Raster {
  if (isSameSize(raster, size)) return raster;
  const pixels = new Uint8Array(size.width * size.height * 4).fill(255);
  for (let y = 0, stride = raster.width * 4; y < raster.height; y++) {
    pixels.set(raster.pixels.subarray(y * stride, (y + 1) * stride), y * size.width * 4);
  }
  return { pixels, ...size };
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
