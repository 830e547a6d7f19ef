import { crc32 } from "node:zlib";
import { concat, viewOf } from "../../../base/bytes.ts";
import { barePng } from "../bare.ts";
import { pngChunks } from "../containers.ts";
import { loadPixelKernel } from "../../../pictures/pixels.ts";
import { invalidImage } from "../../../pictures/failures.ts";
import { BIT_DEPTH_AT, streamedForm } from "./png_form.ts";
import { loadPng } from "./squoosh.ts";
import type { ImageDecoder } from "./types.ts";

/** Our decoders ignore these checksums, and providers' do not. This throws if the pixels themselves are affected. */
function isSound(bytes: Uint8Array): boolean {
  let sound = true;
  let last = "";
  for (const { type, whole } of pngChunks(bytes)) {
    const intact = crc32(whole.subarray(4, -4)) === viewOf(whole).getUint32(whole.length - 4);
    if (!intact && ["IHDR", "PLTE", "IDAT"].includes(type)) throw invalidImage(`its ${type} checksum is wrong`);
    sound &&= intact && type !== "acTL";
    last = type;
  }
  return sound && last === "IEND";
}

/** As many rows as this are held while streaming, beside those that one new row covers. */
const WORKING_ROWS = 12;

export const pngDecoder: ImageDecoder = {
  bytesPerPixel(bytes, { height }, scale) {
    if (streamedForm(bytes)) return 4 * (WORKING_ROWS + Math.min(height, 1 / scale)) / height;
    return bytes[BIT_DEPTH_AT] === 16 ? 8 : 5;
  },
  streams: (bytes) => Boolean(streamedForm(bytes)),
  asItIs: { mediaType: "image/png", bare: barePng },
  async load(codecs, bytes) {
    const form = streamedForm(bytes);
    if (!form) {
      const png = await loadPng(codecs);
      return () => ({ sound: isSound(bytes), ...png.decode(bytes) });
    }
    const [{ pngRows }, kernel] = await Promise.all([import("./png_rows.ts"), loadPixelKernel(codecs)]);
    return (header) => {
      const data = concat([...pngChunks(bytes)].filter(({ type }) => type === "IDAT").map(({ data }) => data));
      return { sound: isSound(bytes), ...pngRows(kernel, data, header, form) };
    };
  },
};
