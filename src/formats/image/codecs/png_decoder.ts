import { crc32 } from "@exodus/bytes/crc.js";
import { viewOf } from "../../../tool/bytes.ts";
import { pngChunks } from "../containers.ts";
import { loadPng } from "./squoosh.ts";
import type { ImageDecoder } from "./types.ts";

const BIT_DEPTH_AT = 24;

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

export const pngDecoder: ImageDecoder = {
  bytesPerPixel: (bytes) => bytes[BIT_DEPTH_AT] === 16 ? 8 : 5,
  async load(assets) {
    const png = await loadPng(assets);
    return (bytes) => ({ sound: isSound(bytes), ...png.decode(bytes) });
  },
};
