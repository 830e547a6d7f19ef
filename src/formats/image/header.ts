// What can be known of an image without decoding it.
import { type ImageMeta, imageMeta } from "image-meta";
import type { JobContext } from "../../jobs/job.ts";
import type { Size } from "../../pictures/types.ts";
import { utf8 } from "../../base/utf8.ts";
import * as failures from "../../pictures/failures.ts";
import { profileIn } from "./profile.ts";
import type { RasterFormat } from "./signature.ts";
import { be16, concat } from "../../base/bytes.ts";
import { findChunk, pngChunks, riffChunks } from "./containers.ts";
import { type Turn, turned, turnOf } from "../../pictures/geometry.ts";

export interface Header extends Size {
  turn: Turn;
  animated: boolean;
  profile?: Uint8Array;
  /** Its size in square pixels, where those that are stored are not. */
  square?: Size;
}

export const uprightSize = (header: Header): Size => turned(header.square ?? header, header.turn);

function metaOf(bytes: Uint8Array): ImageMeta {
  try {
    return imageMeta(bytes);
  } catch (error) {
    throw failures.invalidImage(error);
  }
}

/** The library reads EXIF only from a JPEG, so another format's EXIF is handed to it as an empty one. */
function orientationIn(exif: Uint8Array | undefined): number | undefined {
  if (!exif) return undefined;
  const label = utf8("Exif\0\0");
  const body = exif.subarray(exif[0] === label[0] ? label.length : 0, 0xff00);
  const frame = [0xff, 0xc0, 0, 8, 8, 0, 1, 0, 1, 1];
  return metaOf(concat([[0xff, 0xd8, 0xff, 0xe1], be16(body.length + 8), label, body, frame])).orientation;
}

export function readHeader(bytes: Uint8Array, format: RasterFormat): Header {
  const { width, height, orientation, animated = false } = metaOf(bytes);
  if (!(width >= 1 && height >= 1)) throw failures.invalidImage("its header gives no size");
  const exif = format === "png"
    ? findChunk(pngChunks(bytes), "eXIf")
    : format === "webp"
    ? findChunk(riffChunks(bytes, 12), "EXIF")
    : undefined;
  const turn = turnOf(orientation ?? orientationIn(exif?.data));
  return { width, height, animated, turn, profile: profileIn(bytes, format) };
}

export function measureImage({ format }: { format: RasterFormat }, { read, size }: JobContext): Size {
  return uprightSize(readHeader(read(0, size), format));
}
