import createModule from "@jsquash/webp/codec/dec/webp_dec.js";
import { codec, emscriptenOptions } from "../../../jobs/codecs.ts";
import type { Raster, Size } from "../../../pictures/types.ts";
import { utf8 } from "../../../base/utf8.ts";
import { be32, concat, viewOf } from "../../../base/bytes.ts";
import { blamingTraps, invalidImage } from "../../../pictures/failures.ts";
import { bareWebp } from "../bare.ts";
import { findChunk, riffChunks } from "../containers.ts";
import type { ImageDecoder } from "./types.ts";

interface Webp {
  decode(bytes: Uint8Array): (Size & { data: Uint8ClampedArray }) | null;
}

const FRAME_HEADER_BYTES = 16;

const loadWebp = codec(async (codecs) => {
  let memory!: WebAssembly.Memory;
  const options = emscriptenOptions(await codecs.module("@jsquash/webp/codec/dec/webp_dec.wasm"), ({ exports }) => {
    memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory)!;
  });
  const webp = await (createModule as unknown as (options: object) => Promise<Webp>)(options);
  return { memory, webp };
});

function decodeStill(webp: Webp, bytes: Uint8Array): Raster {
  const image = blamingTraps(() => webp.decode(bytes));
  if (!image) throw invalidImage("the WebP data is invalid");
  const { data, width, height } = image;
  return { pixels: new Uint8Array(data.buffer, data.byteOffset, data.length), width, height };
}

/** The decoder takes only stills, so the frame is wrapped as one and then put in its place on the canvas. */
function decodeFrame(webp: Webp, frame: Uint8Array, { width, height }: Size): Raster {
  if (frame.length < FRAME_HEADER_BYTES) throw invalidImage("its first frame is empty");
  const [x, y, right, bottom] = [0, 3, 6, 9].map((at) => viewOf(frame).getUint32(at, true) & 0xffffff);
  const [left, top] = [x * 2, y * 2];
  if (left + right >= width || top + bottom >= height) throw invalidImage("its first frame is too large");
  const withAlpha = [10, 0, 0, 0, 0x10, 0, 0, 0];
  const body = concat([utf8("WEBPVP8X"), withAlpha, frame.subarray(6, 12), frame.subarray(FRAME_HEADER_BYTES)]);
  const still = decodeStill(webp, concat([utf8("RIFF"), be32(body.length).reverse(), body]));

  const pixels = new Uint8Array(width * height * 4);
  for (let row = 0, stride = still.width * 4; row < still.height; row++) {
    pixels.set(still.pixels.subarray(row * stride, (row + 1) * stride), ((top + row) * width + left) * 4);
  }
  return { pixels, width, height };
}

export const webpDecoder: ImageDecoder = {
  bytesPerPixel: () => 12,
  asItIs: { mediaType: "image/webp", bare: bareWebp },
  async load(codecs, bytes) {
    const { webp } = await loadWebp(codecs);
    return (header) => {
      const frame = findChunk(riffChunks(bytes, 12), "ANMF");
      if (frame) return { ...decodeFrame(webp, frame.data, header), sound: false };
      return { ...decodeStill(webp, bytes), sound: viewOf(bytes).getUint32(4, true) + 8 <= bytes.length };
    };
  },
};
