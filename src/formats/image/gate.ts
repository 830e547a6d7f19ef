// The one way out for pixels: from image files, SVGs, PDF pages and notebooks. What leaves is opaque, upright,
// and within the pixel, token and byte budgets. Any failure is an error; the original is never sent in its place.
import { toBase64 } from "@exodus/bytes/base64.js";
import type { Assets, Fit, Rectangle, Size } from "../../media/jobs.ts";
import type { ImageMediaType, Picture } from "../../tool/results.ts";
import { encodeJpeg, type JpegKernel, loadJpegEncoder } from "./codecs/jpeg_encoder.ts";
import { encodePalettePng } from "./codecs/palette_png.ts";
import { loadPng, loadResizer, type PngCodec, type Resizer } from "./codecs/squoosh.ts";
import type { Raster } from "./codecs/types.ts";
import { fitted, type Turn, turned, turnOf } from "./geometry.ts";
import { indexed, loadPixelKernel, type PixelKernel, shadedShare, upright } from "./pixels.ts";
import { reduce } from "./reduce.ts";

export interface Gate {
  kernel: PixelKernel;
  resizer: Resizer;
  png: PngCodec;
  jpeg: JpegKernel;
}

export async function loadGate(assets: Assets): Promise<Gate> {
  const [kernel, resizer, png, jpeg] = await Promise.all([
    loadPixelKernel(assets),
    loadResizer(assets),
    loadPng(assets),
    loadJpegEncoder(assets),
  ]);
  return { kernel, resizer, png, jpeg };
}

/** How a kind of picture is encoded: as PNG if no more than `maxShaded` of it is gradients, and else as JPEG. */
const STYLES = {
  /** Colours are kept exact, as a model may be asked about them. */
  image: { maxShaded: 0.25, qualities: [82, 65, 45] },
  /** Up to 20 go in one result, so they are kept small. A palette would band even a small photograph. */
  page: { maxShaded: 0.05, qualities: [72, 55, 40] },
};

export interface Passage {
  fit: Fit;
  style: keyof typeof STYLES;
  /** The part of the stored raster to show. */
  crop?: Rectangle;
  /** The crop's upright size in the original, if a decoder has already scaled the raster. */
  size?: Size;
  turn?: Turn;
}

export function maxBytesOf({ maxBase64 }: Fit): number {
  return Math.floor(maxBase64 / 4) * 3;
}

export function pictureOf(bytes: Uint8Array, mediaType: ImageMediaType, { width, height }: Size): Picture {
  return { base64: toBase64(bytes), mediaType, width, height };
}

function encodeFlat({ kernel, png }: Gate, raster: Raster, style: Passage["style"]): Uint8Array | undefined {
  if (style === "image") return png.encodePng(raster);
  const reduced = indexed(kernel, raster);
  return reduced && encodePalettePng(reduced, raster);
}

function encode(gate: Gate, raster: Raster, { fit, style }: Passage): Picture | undefined {
  const maxBytes = maxBytesOf(fit);
  const flat = shadedShare(gate.kernel, raster) <= STYLES[style].maxShaded;
  const png = flat && encodeFlat(gate, raster, style);
  if (png && png.length <= maxBytes) return pictureOf(png, "image/png", raster);
  for (const quality of STYLES[style].qualities) {
    const jpeg = encodeJpeg(gate.jpeg, raster, { quality, sharpColour: flat && style === "image", maxBytes });
    if (jpeg) return pictureOf(jpeg, "image/jpeg", raster);
  }
}

/** The most that a JPEG's side can be. */
const MAX_EDGE = 65_500;

/**
 * An area average is right for a strong reduction, and many times faster than a filter. A gentler one would leave
 * the strokes of text uneven, so above this scale the resizer's filter does it.
 */
const GENTLE_SCALE = 2 / 3;

function resized(
  gate: Gate,
  raster: Raster,
  crop: Rectangle,
  target: Size,
  scale: number,
): Raster & { ground?: number } {
  const isTarget = ({ width, height }: Size): boolean => width === target.width && height === target.height;
  if (raster.opaque && isTarget(raster) && isTarget(crop)) return raster;
  const filtered = scale > GENTLE_SCALE || target.width > crop.width || target.height > crop.height;
  const reduced = reduce(gate.kernel, raster, crop, filtered ? crop : target);
  return isTarget(reduced) ? reduced : { ...gate.resizer.resize(reduced, target), ground: reduced.ground };
}

export function pass(gate: Gate, raster: Raster, passage: Passage): { picture: Picture; ground?: number } {
  const { fit, turn = turnOf(), crop = { left: 0, top: 0, width: raster.width, height: raster.height } } = passage;
  const full = passage.size ? turned(passage.size, turn) : crop;
  for (let maxEdge = Math.min(fit.maxEdge, MAX_EDGE); maxEdge >= 1;) {
    const target = fitted(full, { ...fit, maxEdge });
    const sized = resized(gate, raster, crop, target, target.width / full.width);
    const picture = encode(gate, upright(sized, turn), passage);
    if (picture) return { picture, ground: sized.ground };
    maxEdge = Math.floor(Math.max(target.width, target.height) * 0.75);
  }
  throw new Error("no picture fits the byte budget");
}
