// What a text recogniser borrows from the formats: the pixels of a gated picture, and the layout of a page.
import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Picture } from "../base/results.ts";
import type { Codecs } from "../jobs/codecs.ts";
import type { Raster } from "../pictures/types.ts";
import { jpegDecoder } from "./image/codecs/jpeg_decoder.ts";
import { pngDecoder } from "./image/codecs/png_decoder.ts";
import { readHeader } from "./image/header.ts";
import type { Box } from "./pdf/layout/frame.ts";
import { pageText } from "./pdf/layout/page_text.ts";
import { runsOf, type Word } from "./pdf/layout/runs.ts";

/** A word in a picture, where `y` goes down. */
export interface RecognisedWord extends Box {
  text: string;
}

/** The share of the type's size that a word's ink takes, from its baseline up. */
const INK_HEIGHT = 0.72;

/** RGBA, in a buffer of its own. */
export async function pixelsOf({ base64, mediaType }: Picture, codecs: Codecs): Promise<Raster> {
  const bytes = fromBase64(base64);
  const [format, decoder] = mediaType === "image/png" ? ["png", pngDecoder] as const : ["jpeg", jpegDecoder] as const;
  const header = readHeader(bytes, format);
  const decoded = (await decoder.load(codecs, bytes))(header, 1);
  const { width, height, channels = 4 } = decoded;
  const pixels = new Uint8Array(width * height * 4).fill(255);
  let to = 0;
  function take(source: Uint8Array): void {
    for (let at = 0; at < source.length; at += channels, to += 4) {
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = source[at + channel];
    }
  }
  if ("pixels" in decoded) take(decoded.pixels);
  else await decoded.each(take, false);
  return { pixels, width, height };
}

const median = (numbers: number[]): number => numbers.sort((a, b) => a - b)[numbers.length >> 1];

function wordsOf(line: RecognisedWord[]): Word[] {
  const base = median(line.map(({ bottom }) => bottom));
  const size = median(line.map(({ top, bottom }) => bottom - top)) / INK_HEIGHT || 1;
  return line.map(({ text, left, right }) => ({ text, left, right, base, size, angle: 0, spaced: true }));
}

/** Lines in the recogniser's order, laid out as a PDF's page is, so that a table keeps its columns. */
export const laidOut = (lines: RecognisedWord[][]): string => pageText(runsOf(lines.flatMap(wordsOf)));
