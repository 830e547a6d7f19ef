// From the file's bytes to its pages as pictures.
import { ColorSpace, type IMagickImage, MagickImage, MagickReadSettings } from "@imagemagick/magick-wasm";
import type { JobContext } from "../../jobs/job.ts";
import { invalidImage } from "../../pictures/failures.ts";
import { profileOf } from "../../pictures/profiles.ts";
import type { Size } from "../../pictures/types.ts";
import type { Decoded, ImageDecoder } from "../image/codecs/types.ts";
import { uprightSize } from "../image/header.ts";
import { gateEncoded } from "../image/raster.ts";
import { isCutShort } from "./cut_short.ts";
import { type Frame, pagesIn } from "./frames.ts";
import type { DrawnPages, PagesWanted } from "./jobs.ts";
import { limitMemory, loadMagick, type Magick } from "./magick.ts";
import type { Kind } from "./signature.ts";

/** The library's picture, and what the kind's own decoder holds beside it. */
const BYTES_PER_PIXEL: Record<Kind, number> = { HEIC: 12, AVIF: 20, JXL: 32, TIFF: 8, PSD: 10, BMP: 9, ICO: 9 };
/** Pixels are copied out of the library in bands of about this many. */
const BAND_PIXELS = 64 * 1024;
const PLAIN_SPACES: number[] = [ColorSpace.sRGB, ColorSpace.Gray, ColorSpace.CMYK];

function profileIn(image: IMagickImage): Uint8Array | undefined {
  const [primaries, transfer] = image.getAttribute("heic:cicp")?.split("/").map(Number) ?? [];
  return image.getProfile("icc")?.data.slice() ?? profileOf(primaries, transfer);
}

function decode({ run }: Magick, bytes: Uint8Array, kind: Kind, { index }: Frame): Decoded {
  if (isCutShort(bytes, kind, index)) throw invalidImage("its pixel data ends early");
  const image = run(() =>
    MagickImage.create(bytes, new MagickReadSettings({ format: kind, frameIndex: index, frameCount: 1 }))
  );
  const { width, height, ink, hasAlpha, profile } = run(() => {
    const profile = profileIn(image);
    // A profile says what RGB values mean, whatever the library takes them for.
    const isDescribed = profile && image.colorSpace !== ColorSpace.Lab;
    if (!isDescribed && !PLAIN_SPACES.includes(image.colorSpace)) image.colorSpace = ColorSpace.sRGB;
    const { width, height, hasAlpha, colorSpace } = image;
    return { width, height, hasAlpha, ink: colorSpace === ColorSpace.CMYK, profile: isDescribed ? profile : undefined };
  });
  const layout = ink ? "CMYK" : hasAlpha ? "RGBA" : "RGB";
  const [stride, band] = [width * layout.length, Math.ceil(BAND_PIXELS / width)];

  function each(take: (row: Uint8Array) => void): Promise<void> {
    for (let top = 0; top < height; top += band) {
      const rows = Math.min(band, height - top);
      const pixels = run(() => image.getPixels((all) => all.toByteArray(0, top, width, rows, layout)));
      if (!pixels) throw invalidImage("it has no pixels");
      if (ink) { for (let at = 0; at < pixels.length; at++) pixels[at] ^= 255; }
      for (let at = 0; at < pixels.length; at += stride) take(pixels.subarray(at, at + stride));
    }
    // After a failure, the whole instance is dropped.
    run(() => image.dispose());
    return Promise.resolve();
  }

  const channels = layout === "RGB" ? 3 : 4;
  return { width, height, channels, ink, opaque: layout !== "RGBA", profile, each, sound: false };
}

export async function gatePages(wanted: PagesWanted, context: JobContext): Promise<DrawnPages> {
  const { kind, fit, maxBase64 = Infinity } = wanted;
  const bytes = context.read(0, context.size);
  const magick = await loadMagick(context.codecs);
  limitMemory(magick, fit.maxDecodeBytes);
  const frames = context.bounded(() => pagesIn(magick, bytes, kind));

  const pages: DrawnPages["pages"] = [];
  let room = maxBase64;
  for (const page of wanted.pages.filter((page) => page <= frames.length)) {
    const header = frames[page - 1];
    const decoder: ImageDecoder = {
      bytesPerPixel: () => BYTES_PER_PIXEL[kind],
      load: () => Promise.resolve(() => decode(magick, bytes, kind, header)),
    };
    const gated = await gateEncoded({ bytes, header, decoder }, wanted, context);
    if ((room -= gated.picture.base64.length) < 0) break;
    pages.push({ ...gated, page, isMeasured: header.isMeasured });
    context.progress();
  }
  return { pageCount: frames.length, pages };
}

export async function measure({ kind }: { kind: Kind }, context: JobContext): Promise<Size & { pageCount: number }> {
  const magick = await loadMagick(context.codecs);
  const frames = context.bounded(() => pagesIn(magick, context.read(0, context.size), kind));
  return { ...uprightSize(frames[0]), pageCount: frames.length };
}
