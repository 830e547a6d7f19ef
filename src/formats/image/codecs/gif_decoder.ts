import omggif from "omggif";
import type { Decoded, ImageDecoder } from "./types.ts";

function decode(bytes: Uint8Array): Decoded {
  const gif = new omggif.GifReader(bytes);
  const { width, height } = gif;
  const frame = gif.frameInfo(0);
  if (frame.x + frame.width > width || frame.y + frame.height > height) throw new Error("its first frame is too large");
  const pixels = new Uint8Array(width * height * 4);
  gif.decodeAndBlitFrameRGBA(0, pixels);
  // Some providers refuse GIF, so one is never sent as it is.
  return { pixels, width, height, sound: false };
}

export const gifDecoder: ImageDecoder = { bytesPerPixel: () => 5, load: () => Promise.resolve(decode) };
