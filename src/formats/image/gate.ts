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
import { indexed, loadPixelKernel, type PixelKernel, reduce, shadedShare, upright } from "./pixels.ts";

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
  /** The upright size to aim for; by default, the crop's. */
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

export function pass(gate: Gate, raster: Raster, passage: Passage): { picture: Picture; ground?: number } {
  const { fit, turn = turnOf(), crop = { left: 0, top: 0, width: raster.width, height: raster.height } } = passage;
  const wanted = passage.size ? turned(passage.size, turn) : crop;
  let target = fitted(wanted, { ...fit, maxEdge: Math.min(fit.maxEdge, MAX_EDGE) });
  const ready = raster.opaque && [crop, target].every((s) => s.width === raster.width && s.height === raster.height);
  const reduced: Raster & { ground?: number } = ready ? raster : reduce(gate.kernel, raster, crop, target);

  while (true) {
    const exact = reduced.width === target.width && reduced.height === target.height;
    const picture = encode(gate, upright(exact ? reduced : gate.resizer.resize(reduced, target), turn), passage);
    if (picture) return { picture, ground: reduced.ground };
    const maxEdge = Math.floor(Math.max(target.width, target.height) * 0.75);
    if (maxEdge < 1) throw new Error("no picture fits the byte budget");
    target = fitted(wanted, { ...fit, maxEdge });
  }
}
