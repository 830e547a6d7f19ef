import { crc32 } from "@exodus/bytes/crc.js";
import type { Size } from "../../../media/jobs.ts";
import { utf8 } from "../../../tool/utf8.ts";
import { be32, concat } from "../../../tool/bytes.ts";
import type { Indexed } from "../pixels.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const PALETTE_COLOUR = 3;

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const body = concat([utf8(type), data]);
  return concat([be32(data.length), body, be32(crc32(body))]);
}

/** For a page of text this is sharper, smaller and quicker than JPEG. */
export function encodePalettePng({ data, palette, bits }: Indexed, { width, height }: Size): Uint8Array {
  return concat([
    SIGNATURE,
    chunk("IHDR", [...be32(width), ...be32(height), bits, PALETTE_COLOUR, 0, 0, 0]),
    chunk("PLTE", palette),
    chunk("IDAT", data),
    chunk("IEND", []),
  ]);
}
