// What the model is told of a picture.
import type { Region } from "../base/input.ts";
import { byteSize } from "../base/quote.ts";
import { scaleOf } from "./geometry.ts";
import type { Size } from "./types.ts";

const factor = (scale: number): number => Number(scale.toPrecision(3));

const pixels = ({ width, height }: Size): string => `${width}x${height}`;

export function describedImage(format: string, size: Size, bytes: number): string {
  return `${/^[AI]/.test(format) ? "An" : "A"} ${format.toUpperCase()} image of ${pixels(size)} pixels, ${
    byteSize(bytes)
  }. It is not shown, ` +
    "because this model does not take images.";
}

export function cropped(crop: Size & { left: number; top: number }, original: Size): string {
  return `Showing the ${pixels(crop)} pixels at x ${crop.left}, y ${crop.top} of ${pixels(original)}.`;
}

/** Below this scale, the ordinary text of a screenshot is hard to read. */
const LEGIBLE_SCALE = 0.45;

export function scaled(from: Size, to: Size): string {
  const scale = scaleOf(from, to);
  return `Scaled by ${factor(scale)}, from ${pixels(from)} to ${pixels(to)}; multiply coordinates by ${
    factor(1 / scale)
  } to map them back.${scale < LEGIBLE_SCALE ? " Text in it may be too small to read." : ""}`;
}

export function zoomIn({ x, y, width, height }: Region): string {
  const region = JSON.stringify({ x: factor(x), y: factor(y), width: factor(width), height: factor(height) });
  return `To zoom in, pass region ${region}, or another of that size.`;
}

export const margin = (inner: Size): string => `It fills the top left ${pixels(inner)} pixels; the rest is a margin.`;

export const approximate = (): string => "Its colours are approximate, as it has no usable colour profile.";

export const firstFrame = (): string => "The image is animated; this is its first frame.";

export function ground(grey: number): string {
  return `Transparent parts are shown as ${grey === 255 ? "white" : grey > 100 ? "grey" : "dark grey"}.`;
}
