import { viewOf } from "../../../base/bytes.ts";
import { utf8 } from "../../../base/utf8.ts";
import { invalidImage } from "../../../pictures/failures.ts";
import type { Rectangle, Size } from "../../../pictures/types.ts";
import { bareWebp, webpOf } from "../bare.ts";
import { findChunk, riffChunks } from "../containers.ts";
import { loadLibwebp } from "./libwebp.ts";
import type { ImageDecoder } from "./types.ts";

const FRAME_HEADER_BYTES = 16;

/** A still, and where it lies on the canvas. */
interface Frame extends Rectangle {
  bytes: Uint8Array;
}

const chunkOf = (bytes: Uint8Array, type: string): Uint8Array | undefined =>
  findChunk(riffChunks(bytes, 12), type)?.data;

/** Such a file is opaque, and is decoded with no second copy of its pixels. */
const isPlainLossy = (bytes: Uint8Array): boolean => Boolean(chunkOf(bytes, "VP8 ")) && !chunkOf(bytes, "ALPH");

/** The decoder takes only stills, so an animation's frame is wrapped as one. */
function frameOf(chunk: Uint8Array, canvas: Size): Frame {
  if (chunk.length < FRAME_HEADER_BYTES) throw invalidImage("its first frame is empty");
  const [x, y, right, bottom] = [0, 3, 6, 9].map((at) => viewOf(chunk).getUint32(at, true) & 0xffffff);
  const [left, top] = [x * 2, y * 2];
  if (left + right >= canvas.width || top + bottom >= canvas.height) throw invalidImage("its first frame is too large");
  const withAlpha = [10, 0, 0, 0, 0x10, 0, 0, 0];
  const bytes = webpOf([utf8("VP8X"), withAlpha, chunk.subarray(6, 12), chunk.subarray(FRAME_HEADER_BYTES)]);
  return { bytes, left, top, width: right + 1, height: bottom + 1 };
}

export const webpDecoder: ImageDecoder = {
  bytesPerPixel: (bytes) => isPlainLossy(bytes) ? 5 : 10,
  asItIs: { mediaType: "image/webp", bare: bareWebp },
  async load(codecs, bytes) {
    const { decode } = await loadLibwebp(codecs);
    return ({ width, height }) => {
      const first = chunkOf(bytes, "ANMF");
      const frame = first ? frameOf(first, { width, height }) : { bytes, left: 0, top: 0, width, height };
      const canvasRow = new Uint8Array(width * 4);

      function each(take: (row: Uint8Array) => void): Promise<void> {
        decode(frame.bytes, (still) => {
          if (still.width !== frame.width || still.height !== frame.height) throw invalidImage("it gives two sizes");
          for (let y = -frame.top, stride = still.width * 4; y < height - frame.top; y++) {
            const row = still.pixels.subarray(Math.max(0, y * stride), Math.max(0, (y + 1) * stride));
            if (row.length < canvasRow.length) canvasRow.fill(0).set(row, frame.left * 4);
            take(row.length < canvasRow.length ? canvasRow : row);
          }
        });
        return Promise.resolve();
      }

      const isWhole = viewOf(bytes).getUint32(4, true) + 8 <= bytes.length;
      const sound = !first && isWhole && Boolean(chunkOf(bytes, "VP8 ") ?? chunkOf(bytes, "VP8L"));
      return { width, height, each, opaque: !first && isPlainLossy(bytes), sound };
    };
  },
};
