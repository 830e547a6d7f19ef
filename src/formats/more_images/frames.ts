// Which of the pictures in a file are its pages, from their headers alone.
import { ColorSpace, type IMagickImage, MagickImageCollection, MagickReadSettings } from "@imagemagick/magick-wasm";
import { invalidImage } from "../../pictures/failures.ts";
import { turnOf } from "../../pictures/geometry.ts";
import type { Size } from "../../pictures/types.ts";
import type { Header } from "../image/header.ts";
import type { Magick } from "./magick.ts";
import type { Kind } from "./signature.ts";

export interface Frame extends Header {
  /** Its place among all the file's pictures. */
  index: number;
  /** Its samples may be measurements, which seldom span the range that is shown as black to white. */
  isMeasured: boolean;
}

/** Pixels that are less square than this, as a fax's are, are stretched. */
const MAX_PIXEL_RATIO = 1.1;
const MAX_STRETCH = 4;

function squared({ width, height, density: { x, y } }: IMagickImage): Size | undefined {
  const ratio = Math.max(x / y, y / x);
  if (!(ratio > MAX_PIXEL_RATIO && ratio <= MAX_STRETCH)) return undefined;
  return x > y ? { width, height: Math.round(height * ratio) } : { width: Math.round(width * ratio), height };
}

function hasWideSamples(image: IMagickImage): boolean {
  return image.getAttribute("quantum:format") === "floating-point" ||
    image.colorSpace === ColorSpace.Gray && image.depth > 8;
}

function framesOf({ run }: Magick, bytes: Uint8Array, kind: Kind): Frame[] {
  // The first picture of a Photoshop file is the whole, and the others are its layers.
  const only = kind === "PSD" ? { frameIndex: 0, frameCount: 1 } : {};
  return run(() =>
    MagickImageCollection.use((images) => {
      images.ping(bytes, new MagickReadSettings({ format: kind, ...only }));
      return Array.from(images, (image, index) => {
        const { width, height, orientation } = image;
        const square = kind === "TIFF" ? squared(image) : undefined;
        const isMeasured = kind === "TIFF" && hasWideSamples(image);
        return { index, width, height, square, isMeasured, turn: turnOf(orientation), animated: false };
      });
    })
  );
}

export function pagesIn(magick: Magick, bytes: Uint8Array, kind: Kind): Frame[] {
  const frames = framesOf(magick, bytes, kind);
  if (!frames.length || frames.some(({ width, height }) => !width || !height)) {
    throw invalidImage("its header gives no size");
  }
  if (kind === "TIFF" || kind === "HEIC") return frames;
  if (kind === "ICO") return frames.toSorted((a, b) => b.width * b.height - a.width * a.height).slice(0, 1);
  return [{ ...frames[0], animated: kind !== "BMP" && frames.length > 1 }];
}
