// From an image file's bytes to a picture.
import type { Fit, Gated, Rows } from "../../pictures/types.ts";
import { ReadError } from "../../base/errors.ts";
import type { JobContext } from "../../jobs/job.ts";
import type { Picture } from "../../base/results.ts";
import * as failures from "../../pictures/failures.ts";
import type { RasterFormat } from "./signature.ts";
import type { Decoded, ImageDecoder } from "./codecs/types.ts";
import { type Gate, loadGate, maxBytesOf, pass, type Passage, passRows, pictureOf } from "../../pictures/gate.ts";
import {
  cropOf,
  framed,
  isSameSize,
  isTurned,
  shownSize,
  storedRegion,
  turned,
  WHOLE,
} from "../../pictures/geometry.ts";
import { type Header, readHeader, uprightSize } from "./header.ts";
import type { ImageWanted, ViewWanted } from "./jobs.ts";
import { isSrgb } from "../../pictures/profiles.ts";
import { isOpaque } from "../../pictures/resample.ts";

const DECODERS: Record<RasterFormat, () => Promise<ImageDecoder>> = {
  jpeg: async () => (await import("./codecs/jpeg_decoder.ts")).jpegDecoder,
  png: async () => (await import("./codecs/png_decoder.ts")).pngDecoder,
  gif: async () => (await import("./codecs/gif_decoder.ts")).gifDecoder,
  webp: async () => (await import("./codecs/webp_decoder.ts")).webpDecoder,
};

/** Rows that heed the deadline, even from a decoder that does all its work before the first. */
function watched({ each }: Rows, { checkpoint, bounded }: JobContext): Rows["each"] {
  return (take, strict) => bounded(() => each((row) => (checkpoint(), take(row)), strict));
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

async function toSrgbFor(
  profile: Uint8Array | undefined,
  { ink }: Decoded,
  { codecs }: JobContext,
): Promise<Passage["toSrgb"]> {
  return isSrgb(profile) ? undefined : (await import("../../pictures/colour.ts")).loadToSrgb(codecs, profile!, ink);
}

/** A file is worth encoding again only if it has more bytes than this, in all and for each pixel. */
const [LARGE_BYTES, LOOSE_BYTES_PER_PIXEL] = [64 * 1024, 0.25];
/** The file itself is sent unless the new picture is at most this share of it. */
const MUCH_SMALLER = 0.5;

export interface Encoded {
  bytes: Uint8Array;
  header: Header;
  decoder: ImageDecoder;
}

function assertAffordable({ bytes, header, decoder }: Encoded, fit: Fit, scale: number): void {
  const inMemory = fit.maxDecodeBytes / decoder.bytesPerPixel(bytes, header, scale);
  const maxPixels = Math.min(fit.maxPixels, inMemory, decoder.maxPixels ?? Infinity);
  const { width, height } = turned(header, header.turn);
  if (width * height > maxPixels) throw failures.tooManyPixels(width, height, maxPixels);
}

export async function gateEncoded(encoded: Encoded, { fit, region }: ViewWanted, context: JobContext): Promise<Gated> {
  const { bytes, header, decoder } = encoded;
  const { turn, animated } = header;
  const original = uprightSize(header);
  const crop = cropOf(original, region);
  const size = shownSize(crop, fit, Boolean(region));
  const scale = Math.min(1, Math.max(size.width / crop.width, size.height / crop.height));
  assertAffordable(encoded, fit, scale);

  const [decode, gate] = await Promise.all([decoder.load(context.codecs, bytes), loadGate(context.codecs)]);
  // To bound a call starts a thread on Deno.
  if (decoder.streams?.(bytes)) context = { ...context, bounded: (work) => work() };
  function decodeAt(scale: number): Decoded {
    context.checkpoint();
    const decoded = context.bounded(() => decode(header, scale));
    return "each" in decoded ? { ...decoded, each: watched(decoded, context) } : decoded;
  }

  // A file that may go as it is must still be decoded, to know that it is sound; the smallest scale will do.
  const isWhole = [crop, size, framed(size, fit)].every((other) => isSameSize(other, original));
  const mayPass = isWhole && !isTurned(turn) && !animated && isSrgb(header.profile) && bytes.length <= maxBytesOf(fit);
  let raster = decodeAt(mayPass ? 0 : scale);
  let own: Picture | undefined;
  if (mayPass && decoder.asItIs && await isSoundAndOpaque(gate, raster)) {
    const bare = decoder.asItIs.bare(bytes);
    own = pictureOf(bare, decoder.asItIs.mediaType, original);
    const isLoose = bare.length > Math.max(LARGE_BYTES, LOOSE_BYTES_PER_PIXEL * original.width * original.height);
    if (!isLoose || decoder.isCompact?.(bare)) return { picture: own, original, crop };
  }
  if (mayPass && (raster.width < header.width || raster.height < header.height)) raster = decodeAt(scale);

  context.checkpoint();
  const stored = cropOf(raster, storedRegion(region ?? WHOLE, turn));
  const toSrgb = await toSrgbFor(raster.profile ?? header.profile, raster, context);
  const passage: Passage = { fit, style: "image", crop: stored, size: crop, turn, zoomed: Boolean(region), toSrgb };
  const passed = "pixels" in raster ? pass(gate, raster, passage) : await passRows(gate, raster, passage);
  if (own && passed.picture.base64.length > MUCH_SMALLER * own.base64.length) return { picture: own, original, crop };
  return { ...passed, original, crop, animated };
}

export async function gateImage(wanted: ImageWanted, context: JobContext): Promise<Gated> {
  const bytes = context.read(0, context.size);
  const header = readHeader(bytes, wanted.format);
  return await gateEncoded({ bytes, header, decoder: await DECODERS[wanted.format]() }, wanted, context);
}
