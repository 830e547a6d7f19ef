// Crops, resizes and flattens a picture in one pass, a row at a time.
import { codec, type Codecs } from "../jobs/codecs.ts";
import type { Layout, Raster, Rectangle, Size } from "./types.ts";
import { instantiate, type Kernel, SIMD_SLACK, workspace } from "../kernels/wasm.ts";
import { type Filter, weightsOf } from "./filters.ts";

export interface ResampleKernel extends Kernel {
  outline(): number;
  isOpaque(at: number, pixels: number): number;
  premultiply(at: number, width: number): number;
  layOn(at: number, pixels: number, ground: number): void;
  mixRows(taps: number, count: number, bytes: number, sums: number): void;
  mixColumns(sums: number, plan: number, pairs: number, channels: number, width: number, out: number): void;
}

export const loadResampleKernel: (codecs: Codecs) => Promise<ResampleKernel> = codec((codecs) =>
  instantiate(codecs, "resample")
);

/** Pixels pass through the kernel in bands of this size, so that it never holds a whole original. */
const BAND_BYTES = 256 * 1024;

/** Whether all of these RGBA pixels are. */
export function isOpaque(kernel: ResampleKernel, pixels: Uint8Array): boolean {
  const band = workspace(kernel, BAND_BYTES);
  for (let at = 0; at < pixels.length; at += BAND_BYTES) {
    const part = pixels.subarray(at, at + BAND_BYTES);
    band.set(part);
    if (!kernel.isOpaque(band.byteOffset, part.length / 4)) return false;
  }
  return true;
}

const [WHITE, GREY, DARK] = [255, 144, 32];
/** What a pixel's weights add up to in the kernel, down the columns and across the rows. */
const [DOWN_TOTAL, ACROSS_TOTAL] = [128, 16_384];

/** An opaque picture, good until the kernel is next used, and the grey that its transparent parts were laid on. */
export interface Resampled extends Raster {
  ground?: number;
}

export interface Plan {
  crop: Rectangle;
  target: Size;
  filter: Filter;
}

export interface Resampler {
  /** Takes each row of the whole picture, from the top. */
  push(row: Uint8Array): void;
  /**
   * The ground is chosen against whatever borders on the transparent parts: white for dark ink, dark for light ink,
   * grey for both.
   */
  finish(): Resampled;
}

const padded = (bytes: number): number => Math.ceil(bytes / 64) * 64 + 2 * SIMD_SLACK;

export function createResampler(
  kernel: ResampleKernel,
  { channels = 4, opaque }: Layout,
  { crop, target: { width, height }, filter }: Plan,
): Resampler {
  const [across, down] = [weightsOf(filter, crop.width, width), weightsOf(filter, crop.height, height)];
  const pairs = Math.ceil(across.taps / 2);
  const rowBytes = crop.width * channels;
  // The latest rows are kept in a ring, as many as one new row draws on.
  const slot = (row: number): number => row % down.taps * padded(rowBytes);
  const taps = down.taps * padded(rowBytes);
  const sums = taps + padded(down.taps * 8);
  const plan = sums + padded(2 * rowBytes + 16 * pairs);
  const out = plan + padded((width + 1) * (pairs + 1) * 4);
  const space = workspace(kernel, out + width * height * 4).fill(0, plan, out);
  const at = space.byteOffset;
  const [words, halves] = [new Int32Array(space.buffer, at), new Int16Array(space.buffer, at)];
  const outline = new BigUint64Array(space.buffer, kernel.outline(), 3).fill(0n);

  for (let x = 0, entry = plan; x < width; x++, entry += (pairs + 1) * 4) {
    words[entry / 4] = across.write(x, ACROSS_TOTAL, halves, entry / 2 + 2)[0] * channels * 2;
  }

  const weights = new Int16Array(down.taps);
  let [first, count] = down.write(0, DOWN_TOTAL, weights, 0);
  let [row, y, transparent] = [-crop.top - 1, 0, false];

  function emit(): void {
    let used = 0;
    for (let i = 0; i < count; i++) {
      if (!weights[i]) continue;
      words[taps / 4 + 2 * used] = at + slot(first + i);
      words[taps / 4 + 2 * used++ + 1] = weights[i];
    }
    kernel.mixRows(at + taps, used, rowBytes, at + sums);
    kernel.mixColumns(at + sums, at + plan, pairs, channels, width, at + out + y * width * 4);
    if (++y < height) [first, count] = down.write(y, DOWN_TOTAL, weights, 0);
  }

  return {
    push(pixels) {
      if (++row < 0 || y === height) return;
      space.set(pixels.subarray(crop.left * channels, crop.left * channels + rowBytes), slot(row));
      if (!opaque && kernel.premultiply(at + slot(row), crop.width)) transparent = true;
      while (y < height && row >= first + count - 1) emit();
    },
    finish() {
      const result = { pixels: space.subarray(out), width, height, opaque: true };
      if (!transparent) return result;
      const [all, dark, light] = outline;
      const ground = light * 8n <= all ? WHITE : dark * 16n <= all ? DARK : GREY;
      kernel.layOn(at + out, width * height, ground);
      return { ...result, ground };
    },
  };
}
