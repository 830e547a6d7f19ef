// Writes PNG files by hand, so that a test chooses each row's filter and can damage the stream under sound checksums.
import { Buffer } from "node:buffer";
import { crc32 } from "@exodus/bytes/crc.js";

function be32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([be32(data.length), body, be32(crc32(body))]);
}

/** A file whose zlib `stream` is cut into chunks of `chunkBytes`. With one channel it is grey, or has a `palette`. */
export function pngFile({ width, height, channels, bits = 8, palette }, stream, chunkBytes = stream.length) {
  const colourType = palette ? 3 : { 1: 0, 3: 2, 4: 6 }[channels];
  const header = Buffer.concat([be32(width), be32(height), Buffer.from([bits, colourType, 0, 0, 0])]);
  const parts = [Buffer.from("89504e470d0a1a0a", "hex"), chunk("IHDR", header)];
  if (palette) parts.push(chunk("PLTE", Buffer.from(palette.flat())));
  for (let at = 0; at < stream.length; at += chunkBytes) {
    parts.push(chunk("IDAT", stream.subarray(at, at + chunkBytes)));
  }
  return Buffer.concat([...parts, chunk("IEND", Buffer.alloc(0))]);
}

function paeth(left, up, corner) {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) => distance(value) < distance(best) ? value : best);
}

const PREDICTORS = [() => 0, (left) => left, (_, up) => up, (left, up) => left + up >> 1, paeth];

/** The RGBA `data` as filtered scanlines of its first `channels` channels. */
export function scanlines({ width, height, channels, data }, filterOf) {
  const lines = Buffer.alloc((width * channels + 1) * height);
  for (let y = 0, out = 0; y < height; y++) {
    const filter = lines[out++] = filterOf(y);
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < channels; channel++) {
        const at = (x, y) => x < 0 || y < 0 ? 0 : data[(y * width + x) * 4 + channel];
        lines[out++] = at(x, y) - PREDICTORS[filter](at(x - 1, y), at(x, y - 1), at(x - 1, y - 1));
      }
    }
  }
  return lines;
}
