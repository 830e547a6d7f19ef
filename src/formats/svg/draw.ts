// Draws an SVG with resvg, which has no way to reach a file or a URL.
import { initWasm, Resvg, type ResvgRenderOptions } from "@resvg/resvg-wasm";
import type { Codecs } from "../../jobs/codecs.ts";
import type { Gated, Raster, Size } from "../../pictures/types.ts";
import type { JobContext } from "../../jobs/job.ts";
import { type DrawingWanted, FONT, RESVG } from "./jobs.ts";
import { invalidSvg } from "./wording.ts";
import { loadGate, pass } from "../../pictures/gate.ts";
import { cropOf, fitted, WHOLE } from "../../pictures/geometry.ts";

/** A drawing has no true size, and an icon's is too small to make out. */
const MIN_EDGE = 768;
/** The canvas, its copy, and about as much again for layers. */
const BYTES_PER_PIXEL = 16;
const MAX_CANVAS_PIXELS = 24_000_000;

/** resvg's glue allows one instance for good. */
let started: Promise<void> | undefined;

function withDrawing<T>(
  svg: Uint8Array,
  options: ResvgRenderOptions,
  use: (drawing: InstanceType<typeof Resvg>) => T,
): T {
  try {
    const drawing = new Resvg(svg, options);
    try {
      return use(drawing);
    } finally {
      drawing.free();
    }
  } catch (error) {
    throw invalidSvg(error);
  }
}

function rasterOf(drawing: InstanceType<typeof Resvg>): Raster {
  const image = drawing.render();
  const { pixels, width, height } = image;
  image.free();
  // resvg's pixels are premultiplied.
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) pixels[channel] = pixels[channel] * 255 / alpha;
  }
  return { pixels, width, height };
}

async function fontsFor(svg: Uint8Array, codecs: Codecs): Promise<Uint8Array[]> {
  const hasText = /<([\w.-]+:)?text\b/.test(new TextDecoder().decode(svg));
  return hasText ? [await codecs.bytes(FONT), ...await codecs.fonts()] : [];
}

export async function gateSvg({ fit, region = WHOLE }: DrawingWanted, context: JobContext): Promise<Gated> {
  const svg = context.read(0, context.size);
  const module = await context.codecs.module(RESVG);
  const [gate, fontBuffers] = await Promise.all([
    loadGate(context.codecs),
    fontsFor(svg, context.codecs),
    started ??= initWasm(module),
  ]);

  const font = { fontBuffers, defaultFontFamily: "DejaVu Sans" };
  const original: Size = withDrawing(svg, { font }, ({ width, height }) => ({
    width: Math.max(1, Math.round(width)),
    height: Math.max(1, Math.round(height)),
  }));
  const crop = cropOf(original, region);
  const enlarged = Math.max(1, MIN_EDGE / Math.max(crop.width, crop.height));
  const size = fitted({ width: crop.width * enlarged, height: crop.height * enlarged }, fit);
  // A region is cut from a larger drawing of the whole.
  const maxCanvas = Math.min(MAX_CANVAS_PIXELS, fit.maxDecodeBytes / BYTES_PER_PIXEL);
  const zoom = Math.min(
    Math.max(size.width / crop.width, size.height / crop.height),
    Math.sqrt(maxCanvas / original.width / original.height),
  );

  context.checkpoint();
  const raster = context.bounded(() => withDrawing(svg, { font, fitTo: { mode: "zoom", value: zoom } }, rasterOf));
  return { ...pass(gate, raster, { fit, style: "image", crop: cropOf(raster, region) }), original, crop };
}
