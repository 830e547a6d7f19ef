// resvg, which has no way to reach a file or a URL.
import { initWasm, Resvg, type ResvgRenderOptions } from "@resvg/resvg-wasm";
import { messageOf } from "../../base/errors.ts";
import type { Codecs } from "../../jobs/codecs.ts";
import type { Raster, Size } from "../../pictures/types.ts";
import { RESVG } from "./jobs.ts";
import { invalidSvg } from "./wording.ts";

export type Fonts = ResvgRenderOptions["font"];
type Drawing = InstanceType<typeof Resvg>;

/** Its glue allows one instance for good, which the host may have made. It has no way to ask, but by trying. */
export async function startResvg(codecs: Codecs): Promise<void> {
  await initWasm(await codecs.module(RESVG)).catch((error) => {
    if (!/Already initialized/.test(messageOf(error))) throw error;
  });
}

function withDrawing<T>(svg: string, options: ResvgRenderOptions, use: (drawing: Drawing) => T): T {
  try {
    const drawing = new Resvg(svg, options);
    try {
      return use(drawing);
    } finally {
      drawing.free();
    }
  } catch (error) {
    // It reports a bad file by a plain error, a trap or a full stack.
    throw error instanceof TypeError || error instanceof ReferenceError ? error : invalidSvg(error);
  }
}

export function sizeOf(svg: string, font: Fonts): Size {
  const { width, height } = withDrawing(svg, { font }, ({ width, height }) => ({ width, height }));
  return { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
}

export function rasterOf(svg: string, font: Fonts, zoom: number): Raster {
  const image = withDrawing(svg, { font, fitTo: { mode: "zoom", value: zoom } }, (drawing) => drawing.render());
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

/** No font has this character. */
const NO_CHARACTER = "\u{10fffd}";
const MAX_CHECKED_CHARACTERS = 2000;

/** Those of the texts that have a character with no glyph. It comes out as the same outline as any other such. */
export function lackingGlyphs(texts: string[], font: Fonts): string[] {
  const rare = (text: string): string[] => text.match(/[^\p{ASCII}\p{Z}\p{C}\p{M}]|\p{Co}/gu) ?? [];
  const characters = [...new Set([NO_CHARACTER, ...rare(texts.join(""))])].slice(0, MAX_CHECKED_CHARACTERS);
  if (characters.length === 1) return [];
  // Each is told from the others by its colour.
  const colourOf = (index: number): string => `#${(index + 1).toString(16).padStart(6, "0")}`;
  const body = characters.map((character, index) => `<text fill="${colourOf(index)}">${character}</text>`).join("");
  const paths = withDrawing(`<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`, { font }, String);
  const outlines = new Map([...paths.matchAll(/ fill="(#\w+)"[^>]* d="([^"]*)"/g)].map(([, fill, d]) => [fill, d]));
  const blank = outlines.get(colourOf(0));
  const drawn = new Set(characters.filter((_, index) => (outlines.get(colourOf(index)) ?? blank) !== blank));
  return texts.filter((text) => rare(text).some((character) => !drawn.has(character)));
}
