// What the model is told of a picture.
import { byteSize } from "../base/quote.ts";
import type { Size } from "./types.ts";

const factor = (scale: number): number => Number(scale.toPrecision(3));

export const scaledPicture = (scale: number): string => `(Scaled by ${factor(scale)}.)`;

const pixels = ({ width, height }: Size): string => `${width}x${height}`;

export function describedImage(format: string, size: Size, bytes: number): string {
  return `A ${format.toUpperCase()} image of ${pixels(size)} pixels, ${byteSize(bytes)}. It is not shown, ` +
    "because this model does not take images.";
}

export function cropped(crop: Size & { left: number; top: number }, original: Size): string {
  return `Showing the ${pixels(crop)} pixels at x ${crop.left}, y ${crop.top} of ${pixels(original)}.`;
}

/** Below this scale, the ordinary text of a screenshot can no longer be read. */
const LEGIBLE_SCALE = 0.3;

export function scaled(from: Size, to: Size, extended: boolean): string {
  const scale = Math.max(to.width, to.height) / Math.max(from.width, from.height);
  return [
    `Scaled by ${factor(scale)}, from ${pixels(from)} to ${pixels(to)};`,
    `multiply coordinates by ${factor(1 / scale)} to map them back.`,
    scale < LEGIBLE_SCALE && "Text in it may be too small to read.",
    extended && `To zoom in, pass region, such as {"x":0,"y":0,"width":1,"height":${factor(Math.min(scale, 0.5))}}.`,
  ].filter(Boolean).join(" ");
}

export const firstFrame = (): string => "The image is animated; this is its first frame.";

export function ground(grey: number): string {
  return `Transparent parts are shown as ${grey === 255 ? "white" : grey > 100 ? "grey" : "dark grey"}.`;
}
