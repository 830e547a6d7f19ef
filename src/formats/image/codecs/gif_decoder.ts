import { loadGif } from "./squoosh.ts";
import type { ImageDecoder } from "./types.ts";

export const gifDecoder: ImageDecoder = {
  maxPixels: 12_500_000,
  bytesPerPixel: () => 9,
  async load(codecs, bytes) {
    const gif = await loadGif(codecs);
    // Some providers refuse GIF, so one is never sent as it is.
    return () => ({ ...gif.decode(bytes), sound: false });
  },
};
