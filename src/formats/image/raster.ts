// From an image file's bytes to a picture.
import type { Gated, Rows } from "../../pictures/types.ts";
import { ReadError } from "../../base/errors.ts";
import type { JobContext } from "../../jobs/job.ts";
import type { ImageMediaType } from "../../base/results.ts";
import * as failures from "../../pictures/failures.ts";
import type { RasterFormat } from "./signature.ts";
import type { Decoded, ImageDecoder } from "./codecs/types.ts";
import { type Gate, loadGate, maxBytesOf, pass, type Passage, passRows, pictureOf } from "../../pictures/gate.ts";
import { cropOf, fitted, isTurned, storedRegion, turned, WHOLE } from "../../pictures/geometry.ts";
import { readHeader } from "./header.ts";
import type { ImageWanted } from "./jobs.ts";
import { isOpaque } from "../../pictures/resample.ts";

const DECODERS: Record<RasterFormat, () => Promise<ImageDecoder>> = {
  jpeg: async () => (await import("./codecs/jpeg_decoder.ts")).jpegDecoder,
  png: async () => (await import("./codecs/png_decoder.ts")).pngDecoder,
  gif: async () => (await import("./codecs/gif_decoder.ts")).gifDecoder,
  webp: async () => (await import("./codecs/webp_decoder.ts")).webpDecoder,
};

/** Rows that heed the deadline. */
function watched({ each }: Rows, { checkpoint }: JobContext): Rows["each"] {
  return (take, strict) => each((row) => (checkpoint(), take(row)), strict);
}

async function isSoundAndOpaque({ resampler }: Gate, decoded: Decoded): Promise<boolean> {
  if (!decoded.sound) return false;
  if ("pixels" in decoded) return decoded.opaque || isOpaque(resampler, decoded.pixels);
  let opaque = true;
  try {
    await decoded.each((row) => void (opaque &&= decoded.opaque || isOpaque(resampler, row)), true);
    return opaque;
  } catch (error) {
    // Its pixels may still be whole.
    if (error instanceof ReadError && error.code === "invalid_image") return false;
    throw error;
  }
}

export async function gateImage({ format, fit, region }: ImageWanted, context: JobContext): Promise<Gated> {
  const bytes = context.read(0, context.size);
  const header = readHeader(bytes, format);
  const { turn, animated } = header;
  const original = turned(header, turn);
  const crop = cropOf(original, region);
  const size = fitted(crop, fit);
  const scale = Math.max(size.width / crop.width, size.height / crop.height);

  const decoder = await DECODERS[format]();
  const maxPixels = Math.min(
    fit.maxPixels,
    fit.maxDecodeBytes / decoder.bytesPerPixel(bytes, header, scale),
    decoder.maxPixels ?? Infinity,
  );
  if (header.width * header.height > maxPixels) {
    throw failures.tooManyPixels(original.width, original.height, maxPixels);
  }

  const [decode, gate] = await Promise.all([decoder.load(context.codecs, bytes), loadGate(context.codecs)]);
  function decodeAt(scale: number): Decoded {
    context.checkpoint();
    const decoded = context.bounded(() => decode(header, scale));
    return "each" in decoded ? { ...decoded, each: watched(decoded, context) } : decoded;
  }

  // A file that may go as it is must still be decoded, to know that it is sound; the smallest scale will do.
  const fits = size.width === original.width && size.height === original.height && bytes.length <= maxBytesOf(fit);
  const mayPass = fits && !isTurned(turn) && !animated;
  let raster = decodeAt(mayPass ? 0 : scale);
  if (mayPass && await isSoundAndOpaque(gate, raster)) {
    return { picture: pictureOf(decoder.bare!(bytes), `image/${format}` as ImageMediaType, original), original, crop };
  }
  if (mayPass && (raster.width < header.width || raster.height < header.height)) raster = decodeAt(scale);

  context.checkpoint();
  const stored = cropOf(raster, storedRegion(region ?? WHOLE, turn));
  const passage: Passage = { fit, style: "image", crop: stored, size: crop, turn };
  const passed = "pixels" in raster ? pass(gate, raster, passage) : await passRows(gate, raster, passage);
  return { ...passed, original, crop, animated };
}
