// The one way out for pixels: from image files, SVGs, PDF pages and notebooks. What leaves is opaque, upright,
// in sRGB and within the pixel, token and byte budgets. Any failure is an error; the original is never sent in its place.
import { toBase64 } from "../base/bytes.ts";
import { limitsTooSmall } from "../base/failures.ts";
import type { Codecs } from "../jobs/codecs.ts";
import type { Bitmap, Fit, Gated, Layout, Raster, Rectangle, Rows, Size } from "./types.ts";
import type { ImageMediaType, Picture } from "../base/results.ts";
import type { ToSrgb } from "./colour.ts";
import { encodeJpeg, type JpegKernel, loadJpegEncoder } from "./jpeg_encoder.ts";
import { encodePalettePng, encodePng } from "./png_encoder.ts";
import { AREA, CATMULL_ROM, type Filter, NEAREST } from "./filters.ts";
import { cropOf, framed, isSameSize, shownSize, type Turn, turned, turnOf } from "./geometry.ts";
import { inkToRgb, loadPixelKernel, type PixelKernel, shadedShare, upright, withMargin } from "./pixels.ts";
import { createResampler, loadResampleKernel, type Plan, type Resampled, type ResampleKernel } from "./resample.ts";

export interface Gate {
  kernel: PixelKernel;
  resampler: ResampleKernel;
  jpeg: JpegKernel;
}

export async function loadGate(codecs: Codecs): Promise<Gate> {
  const [kernel, resampler, jpeg] = await Promise.all([
    loadPixelKernel(codecs),
    loadResampleKernel(codecs),
    loadJpegEncoder(codecs),
  ]);
  return { kernel, resampler, jpeg };
}

/**
 * How a kind of picture is encoded: as PNG if it has at most `iconPixels` or no more than `maxShaded` of it is
 * gradients, and else as JPEG.
 */
const STYLES = {
  /** Colours are kept exact, as a model may be asked about them. */
  image: { iconPixels: 128 * 128, maxShaded: 0.25, encodeFlat: encodePng, qualities: [82, 65, 45] },
  /** Up to 20 go in one result, so they are kept small. A palette would band even a small photograph. */
  page: { iconPixels: 0, maxShaded: 0.05, encodeFlat: encodePalettePng, qualities: [72, 55, 40] },
};

export interface Passage {
  fit: Fit;
  style: keyof typeof STYLES;
  /** The part of the stored raster to show. */
  crop?: Rectangle;
  /** The crop's upright size in the original, if a decoder has already scaled the raster. */
  size?: Size;
  turn?: Turn;
  /** The crop is a region that was asked for, so it is enlarged if it is small. */
  zoomed?: boolean;
  /** For a picture in other colours. It is applied after shrinking, when there are fewest pixels. */
  toSrgb?: ToSrgb;
}

export function maxBytesOf({ maxBase64 }: Fit): number {
  return Math.floor(maxBase64 / 4) * 3;
}

export function pictureOf(bytes: Uint8Array, mediaType: ImageMediaType, { width, height }: Size): Picture {
  return { base64: toBase64(bytes), mediaType, width, height };
}

function encode(gate: Gate, raster: Raster, { fit, style }: Passage): Picture | undefined {
  const maxBytes = maxBytesOf(fit);
  const { iconPixels, maxShaded, encodeFlat, qualities } = STYLES[style];
  const flat = raster.width * raster.height <= iconPixels || shadedShare(gate.kernel, raster) <= maxShaded;
  const png = flat && encodeFlat(gate.kernel, raster);
  if (png && png.length <= maxBytes) return pictureOf(png, "image/png", raster);
  for (const quality of qualities) {
    const jpeg = encodeJpeg(gate.jpeg, raster, { quality, sharpColour: flat && style === "image", maxBytes });
    if (jpeg) return pictureOf(jpeg, "image/jpeg", raster);
  }
}

/** The most that a JPEG's side can be. */
const MAX_EDGE = 65_500;

/**
 * An area average is right for a strong reduction, and the quicker. A gentler one would leave the strokes of text
 * uneven. Both work on pixels as they are encoded: linear light would thin dark text.
 */
const GENTLE_SCALE = 2 / 3;

function filterFor(crop: Size, full: Size, target: Size, zoomed: boolean | undefined): Filter {
  if (target.width > crop.width || target.height > crop.height) {
    const isWhole = target.width % crop.width === 0 && target.height % crop.height === 0;
    return isWhole && !zoomed ? NEAREST : CATMULL_ROM;
  }
  return target.width / full.width > GENTLE_SCALE ? CATMULL_ROM : AREA;
}

function planFor(layout: Layout, { fit, size, zoomed, turn = turnOf(), crop = cropOf(layout) }: Passage): Plan {
  const full = size ? turned(size, turn) : crop;
  const target = shownSize(full, { ...fit, maxEdge: Math.min(fit.maxEdge, MAX_EDGE) }, zoomed);
  return { crop, target, filter: filterFor(crop, full, target, zoomed) };
}

function resized(gate: Gate, bitmap: Bitmap, passage: Passage): Resampled {
  const { pixels, width, height, channels = 4, opaque } = bitmap;
  const plan = planFor(bitmap, passage);
  if (opaque && channels === 4 && isSameSize(bitmap, plan.target) && isSameSize(plan.crop, plan.target)) return bitmap;
  const { push, finish } = createResampler(gate.resampler, bitmap, plan);
  for (let y = 0; y < height; y++) push(pixels.subarray(y * width * channels, (y + 1) * width * channels));
  return finish();
}

export type Passed = Pick<Gated, "picture" | "ground" | "enlarged" | "inner" | "approximate">;

function finished(gate: Gate, stored: Raster, passage: Passage): Passed | undefined {
  const { fit, size, turn = turnOf() } = passage;
  const raster = upright(stored, turn);
  const picture = encode(gate, withMargin(raster, framed(raster, fit)), passage);
  if (!picture) return undefined;
  const { width, height } = raster;
  const inner = isSameSize(picture, raster) ? undefined : { width, height };
  return { picture, inner, enlarged: size && width > size.width ? width / size.width : undefined };
}

/** Encodes a picture that is within the pixel budgets, and shrinks it further until it is within the byte budget. */
function withinBytes(gate: Gate, sized: Resampled, passage: Passage): Passed {
  const { fit, style } = passage;
  let passed = finished(gate, sized, passage);
  const source = passed ? sized : { ...sized, pixels: sized.pixels.slice() };
  for (let maxEdge = Math.max(sized.width, sized.height); !passed;) {
    maxEdge = Math.floor(maxEdge * 0.75);
    if (!maxEdge) throw limitsTooSmall();
    passed = finished(gate, resized(gate, source, { fit: { ...fit, maxEdge }, style }), passage);
  }
  return { ...passed, ground: sized.ground };
}

function recoloured(gate: Gate, sized: Resampled, { ink }: Layout, passage: Passage): Passed {
  const converted = passage.toSrgb?.(sized.pixels);
  if (ink && !converted) inkToRgb(sized.pixels);
  return { ...withinBytes(gate, sized, passage), approximate: converted === false || (ink && !converted) };
}

/** The bitmap's pixels may be changed. */
export function pass(gate: Gate, bitmap: Bitmap, passage: Passage): Passed {
  return recoloured(gate, resized(gate, bitmap, passage), bitmap, passage);
}

export async function passRows(gate: Gate, rows: Rows, passage: Passage): Promise<Passed> {
  const { push, finish } = createResampler(gate.resampler, rows, planFor(rows, passage));
  await rows.each(push, false);
  return recoloured(gate, finish(), rows, passage);
}
