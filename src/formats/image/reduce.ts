// Crops, flattens and shrinks a raster in one pass, a row at a time.
import type { Rectangle, Size } from "../../media/jobs.ts";
import { SPARE, workspace } from "../../tool/wasm.ts";
import type { Raster } from "./codecs/types.ts";
import type { PixelKernel } from "./pixels.ts";

const [WHITE, GREY, DARK] = [255, 144, 32];

/** The share, in 256ths, that old pixel `index` has in new pixel `position`. Each new pixel's shares sum to 256. */
function weightOf(index: number, position: number, ratio: number): number {
  const upTo = (edge: number): number => Math.round(256 * Math.min(1, Math.max(0, edge / ratio - position)));
  return upTo(index + 1) - upTo(index);
}

/** The layout that the kernel's `emitRow` describes. */
function writePlan(plan: Uint32Array, pairs: number, width: number, ratio: number): void {
  for (let x = 0, at = 0; x < width; x++) {
    const first = plan[at++] = Math.floor(x * ratio);
    for (let column = first; column < first + 2 * pairs; column += 2) {
      plan[at++] = weightOf(column, x, ratio) | weightOf(column + 1, x, ratio) << 16;
    }
  }
}

function reduceOn(
  kernel: PixelKernel,
  { pixels, width, opaque }: Raster,
  crop: Rectangle,
  size: Size,
  ground: number,
): Raster & { transparent: boolean } {
  const [across, down] = [crop.width / size.width, crop.height / size.height];
  const pairs = Math.ceil((across + 1) / 2);
  const sums = crop.width * 4 + SPARE;
  const plan = sums + crop.width * 8 + pairs * 16 + SPARE;
  const out = plan + size.width * (pairs + 1) * 4;
  const space = workspace(kernel, out + size.width * 4).fill(0);
  const at = space.byteOffset;
  writePlan(new Uint32Array(space.buffer, at + plan), pairs, size.width, across);

  const reduced = new Uint8Array(size.width * size.height * 4);
  let transparent = false;
  for (let y = 0, loaded = -1; y < size.height; y++) {
    for (let row = Math.floor(y * down); row < Math.min(crop.height, (y + 1) * down); row++) {
      if (row !== loaded) {
        const from = ((crop.top + (loaded = row)) * width + crop.left) * 4;
        space.set(pixels.subarray(from, from + crop.width * 4));
        if (!opaque && kernel.flatten(at, crop.width, ground)) transparent = true;
      }
      kernel.addRow(at, crop.width, weightOf(row, y, down), at + sums);
    }
    kernel.emitRow(at + sums, at + plan, pairs, size.width, at + out);
    reduced.set(space.subarray(out), y * size.width * 4);
    space.fill(0, sums, plan);
  }
  return { pixels: reduced, width: size.width, height: size.height, transparent };
}

/**
 * A crop of the raster, opaque, at a size no larger than its own. The ground is chosen against whatever borders on
 * the transparent parts: white for dark ink, dark for light ink, grey for both.
 */
export function reduce(kernel: PixelKernel, raster: Raster, crop: Rectangle, size: Size): Raster & { ground?: number } {
  const outline = (): BigUint64Array => new BigUint64Array(kernel.memory.buffer, kernel.outline(), 3);
  outline().fill(0n);
  const onWhite = reduceOn(kernel, raster, crop, size, WHITE);
  if (!onWhite.transparent) return onWhite;

  const [all, dark, light] = outline();
  const ground = light * 8n <= all ? WHITE : dark * 16n <= all ? DARK : GREY;
  return { ...ground === WHITE ? onWhite : reduceOn(kernel, raster, crop, size, ground), ground };
}
