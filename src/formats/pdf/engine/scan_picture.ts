import type { Picture } from "../../../base/results.ts";
import type { JobContext } from "../../../jobs/job.ts";
import { invalidImage } from "../../../pictures/failures.ts";
import { type Gate, pass } from "../../../pictures/gate.ts";
import { cropOf, storedRegion, turned, WHOLE } from "../../../pictures/geometry.ts";
import type { Bitmap } from "../../../pictures/types.ts";
import { jpegDecoder } from "../../image/codecs/jpeg_decoder.ts";
import { readHeader } from "../../image/header.ts";
import type { Drawing } from "../jobs.ts";
import type { Sizes } from "./draw.ts";
import type { Scan } from "./scan.ts";

/** Decodes the scan at the size needed. `invalid_image` means that it must be left to PDFium. */
export async function scanPicture(
  { jpeg, turn, size, whole }: Scan & Sizes,
  gate: Gate,
  { fit, region = WHOLE }: Drawing,
  { codecs, bounded }: JobContext,
): Promise<Picture> {
  const header = readHeader(jpeg, "jpeg");
  const { width, height } = turned(header, turn);
  const scale = Math.min(1, Math.max(whole.width / width, whole.height / height));
  const needed = width * height * jpegDecoder.bytesPerPixel(jpeg, header, scale);
  if (needed > fit.maxDecodeBytes) throw invalidImage("it is too large to hold");
  const decode = await jpegDecoder.load(codecs, jpeg);
  const bitmap = bounded(() => decode(header, scale)) as Bitmap;
  const crop = cropOf(bitmap, storedRegion(region, turn));
  return pass(gate, bitmap, { fit, style: "page", crop, size, turn }).picture;
}
