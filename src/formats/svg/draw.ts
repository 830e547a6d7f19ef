// From an SVG's source to a picture, and what that picture lacks.
import type { JobContext } from "../../jobs/job.ts";
import { loadGate, pass } from "../../pictures/gate.ts";
import { cropOf, fitted, WHOLE } from "../../pictures/geometry.ts";
import type { Fit, Size } from "../../pictures/types.ts";
import { withLabelsAsText } from "./html_labels.ts";
import { type DrawingWanted, type Drawn, FONT } from "./jobs.ts";
import { lackingGlyphs, rasterOf, sizeOf, startResvg } from "./resvg.ts";
import { survey } from "./survey.ts";
import { withoutVariables } from "./variables.ts";

/** A drawing has no true size, and an icon's is too small to make out. */
const MIN_EDGE = 768;
/** The canvas, its copy, and about as much again for layers. */
const BYTES_PER_PIXEL = 16;
const MAX_CANVAS_PIXELS = 24_000_000;

/** A region is cut from a larger drawing of the whole. */
function zoomFor(original: Size, crop: Size, fit: Fit): number {
  const enlarged = Math.max(1, MIN_EDGE / Math.max(crop.width, crop.height));
  const size = fitted({ width: crop.width * enlarged, height: crop.height * enlarged }, fit);
  const maxCanvas = Math.min(MAX_CANVAS_PIXELS, fit.maxDecodeBytes / BYTES_PER_PIXEL);
  return Math.min(
    Math.max(size.width / crop.width, size.height / crop.height),
    Math.sqrt(maxCanvas / original.width / original.height),
  );
}

export async function gateSvg({ fit, region = WHOLE }: DrawingWanted, context: JobContext): Promise<Drawn> {
  const { codecs, bounded } = context;
  const source = new TextDecoder().decode(context.read(0, context.size));
  const { texts, htmlLabels, links } = bounded(() => survey(source));
  const { svg, doubtful } = bounded(() => withoutVariables(withLabelsAsText(source, htmlLabels)));
  const html = htmlLabels.map(({ lines }) => lines.join(" "));
  const fontBuffers = texts.length || html.length ? [await codecs.bytes(FONT), ...await codecs.fonts()] : [];
  const font = { fontBuffers, defaultFontFamily: "DejaVu Sans" };
  const [gate] = await Promise.all([loadGate(codecs), startResvg(codecs)]);

  const original = bounded(() => sizeOf(svg, font));
  const crop = cropOf(original, region);
  const undrawn = bounded(() => lackingGlyphs([...texts, ...html], font));
  context.checkpoint();
  const raster = bounded(() => rasterOf(svg, font, zoomFor(original, crop, fit)));
  const passed = pass(gate, raster, { fit, style: "image", crop: cropOf(raster, region) });
  return { ...passed, original, crop, gaps: { undrawn, html, links: [...new Set(links)], variables: doubtful } };
}
