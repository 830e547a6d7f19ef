import { crc32 } from "@exodus/bytes/crc.js";
import { concat, viewOf } from "../../../tool/bytes.ts";
import { findChunk, pngChunks } from "../containers.ts";
import { loadPixelKernel } from "../pixels.ts";
import { loadPng } from "./squoosh.ts";
import type { ImageDecoder } from "./types.ts";

const [BIT_DEPTH_AT, COLOUR_TYPE_AT, METHODS_AT] = [24, 25, 26];
const CHANNELS: Record<number, 3 | 4> = { 2: 3, 6: 4 };

/** The decoder ignores checksums, and providers' decoders do not. It throws if the pixels themselves are affected. */
function isSound(bytes: Uint8Array): boolean {
  let sound = true;
  let last = "";
  for (const { type, whole } of pngChunks(bytes)) {
    const intact = crc32(whole.subarray(4, -4)) === viewOf(whole).getUint32(whole.length - 4);
    if (!intact && ["IHDR", "PLTE", "IDAT"].includes(type)) throw new Error(`its ${type} checksum is wrong`);
    sound &&= intact && type !== "acTL";
    last = type;
  }
  return sound && last === "IEND";
}

/** The number of channels, if the file is of a form that is streamed. The library decodes every other form whole. */
function streamedChannels(bytes: Uint8Array): 3 | 4 | undefined {
  const plain = bytes[BIT_DEPTH_AT] === 8 && bytes.subarray(METHODS_AT, METHODS_AT + 3).every((method) => !method);
  return plain && !findChunk(pngChunks(bytes), "tRNS") ? CHANNELS[bytes[COLOUR_TYPE_AT]] : undefined;
}

/** As many rows as this are held while streaming, beside those that one new row covers. */
const WORKING_ROWS = 12;

export const pngDecoder: ImageDecoder = {
  bytesPerPixel(bytes, { height }, scale) {
    if (streamedChannels(bytes)) return 4 * (WORKING_ROWS + Math.min(height, 1 / scale)) / height;
    return bytes[BIT_DEPTH_AT] === 16 ? 8 : 5;
  },
  async load(assets, bytes) {
    const channels = streamedChannels(bytes);
    if (!channels) {
      const png = await loadPng(assets);
      return () => ({ sound: isSound(bytes), ...png.decode(bytes) });
    }
    const [{ pngRows }, kernel] = await Promise.all([import("./png_rows.ts"), loadPixelKernel(assets)]);
    return (header) => {
      const data = concat([...pngChunks(bytes)].filter(({ type }) => type === "IDAT").map(({ data }) => data));
      return { sound: isSound(bytes), ...pngRows(kernel, data, header, channels) };
    };
  },
};
