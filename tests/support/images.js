// Makes test images and reads pictures back, with libraries that the product does not use for that job.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { convertIndexedToRgb, decode as decodePng, encode as encodePng } from "fast-png";
import jpegJs from "jpeg-js";
import omggif from "omggif";
import { seeded } from "./suite.js";

export const [RED, GREEN, BLUE, WHITE, BLACK] = [[220, 0, 0], [0, 180, 0], [0, 0, 220], [255, 255, 255], [0, 0, 0]];

export function paint(width, height, colourAt) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colourAt(x, y), (y * width + x) * 4);
  return { width, height, data };
}

/** Red and green above blue and white. */
export const quadrants = (width, height) =>
  paint(width, height, (x, y) => [[RED, GREEN], [BLUE, WHITE]][+(y >= height / 2)][+(x >= width / 2)]);

export function noise(width, height, seed = 1) {
  const random = seeded(seed);
  return paint(width, height, () => [random(256), random(256), random(256)]);
}

export const png = (image) => Buffer.from(encodePng({ ...image, channels: 4 }, { zlib: { level: 1 } }));

export const jpeg = (image, quality = 90) => Buffer.from(jpegJs.encode(image, quality).data);

export function exif(orientation) {
  return Buffer.from(
    `4d4d002a00000008000101120003000000010${orientation.toString(16).padStart(3, "0")}000000000000`,
    "hex",
  );
}

/** The file with `parts` put in at `at`, which counts from the end if it is negative. */
export const spliced = (file, at, ...parts) => Buffer.concat([file.subarray(0, at), ...parts, file.subarray(at)]);

export const jpegSegment = (marker, body) =>
  Buffer.concat([Buffer.from([0xff, marker, body.length + 2 >> 8, body.length + 2 & 255]), body]);

export const withOrientation = (file, orientation) =>
  spliced(file, 2, jpegSegment(0xe1, Buffer.concat([Buffer.from("Exif\0\0"), exif(orientation)])));

/** A square of one CMYK colour, inverted as Adobe writes it. Only its first block differs from the one before. */
export function inkJpeg(edge, inks) {
  const segment = (marker, ...body) => jpegSegment(marker, Buffer.from(body));
  // A difference is its size in 4 bits, then itself; the only other code is the 0 that ends a block.
  function block(difference) {
    const size = 32 - Math.clz32(Math.abs(difference));
    const value = (difference < 0 ? difference + (1 << size) - 1 : difference).toString(2).padStart(size, "0");
    return `${size.toString(2).padStart(4, "0")}${size ? value : ""}0`;
  }
  const bits = inks.map((ink) => block(127 - ink)).join("") + block(0).repeat(4 * (Math.ceil(edge / 8) ** 2 - 1));
  const scan = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "1"), 2));
  const channels = [1, 2, 3, 4];
  return Buffer.concat([
    Buffer.from([0xff, 0xd8]),
    segment(0xee, ...Buffer.from("Adobe"), 0, 100, 0, 0, 0, 0, 0),
    segment(0xdb, 0, ...Array(64).fill(8)),
    segment(0xc0, 8, 0, edge, 0, edge, 4, ...channels.flatMap((id) => [id, 0x11, 0])),
    segment(0xc4, 0x00, 0, 0, 0, 12, ...Array(12).fill(0), ...Array(12).keys()),
    segment(0xc4, 0x10, 1, ...Array(15).fill(0), 0),
    segment(0xda, 4, ...channels.flatMap((id) => [id, 0]), 0, 63, 0),
    Buffer.from([...scan.flatMap((byte) => byte === 0xff ? [byte, 0] : [byte]), 0xff, 0xd9]),
  ]);
}

/** A red frame, then a blue one. */
export function animatedGif(width, height) {
  const bytes = Buffer.alloc(width * height * 2 + 1024);
  const writer = new omggif.GifWriter(bytes, width, height, { palette: [0xdc0000, 0x0000dc], loop: 0 });
  for (const index of [0, 1]) writer.addFrame(0, 0, width, height, new Array(width * height).fill(index));
  return bytes.subarray(0, writer.end());
}

const le = (value, size) => Buffer.from(Array.from({ length: size }, (_, index) => value >> index * 8 & 255));

export function riff(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(type), le(body.length, 4), body, Buffer.alloc(body.length % 2)]);
}

/** A lossless stream of one colour: five prefix codes of one symbol each, so the pixels take no bits. */
function solidStream(width, height, [red, green, blue, alpha = 255]) {
  const codes = [green, red, blue, alpha, 0].flatMap((symbol) => [[0b101, 3], [symbol, 8]]);
  const fields = [[0x2f, 8], [width - 1, 14], [height - 1, 14], [+(alpha < 255), 1], [0, 6], ...codes];
  const bits = fields.reduceRight((rest, [value, size]) => rest << BigInt(size) | BigInt(value), 0n);
  return riff("VP8L", Buffer.from(bits.toString(16).padStart(32, "0"), "hex").reverse());
}

export const webp = (width, height, colour) => riff("RIFF", Buffer.from("WEBP"), solidStream(width, height, colour));

/** The same in the extended layout, with more chunks. */
export function webpWith(width, height, colour, ...chunks) {
  const header = riff("VP8X", le(0x2c, 4), le(width - 1, 3), le(height - 1, 3));
  return riff("RIFF", Buffer.from("WEBP"), header, solidStream(width, height, colour), ...chunks);
}

/** A red frame over the right half of the canvas, then a blue one. */
export function animatedWebp(width, height) {
  const frame = (colour) =>
    riff(
      "ANMF",
      ...[width / 4, 0, width / 2 - 1, height - 1, 100].map((n) => le(n, 3)),
      le(0, 1),
      solidStream(width / 2, height, colour),
    );
  const header = riff("VP8X", le(0x12, 4), le(width - 1, 3), le(height - 1, 3));
  return riff("RIFF", Buffer.from("WEBP"), header, riff("ANIM", Buffer.alloc(6)), frame(RED), frame(BLUE));
}

/** Decodes a returned picture strictly; `at` takes fractions of its width and height. */
export function look({ base64, mediaType }) {
  const bytes = Buffer.from(base64, "base64");
  let image;
  if (mediaType === "image/jpeg") image = { ...jpegJs.decode(bytes, { tolerantDecoding: false }), channels: 4 };
  else {
    assert.equal(mediaType, "image/png");
    image = decodePng(bytes, { checkCrc: true });
    if (image.palette) image = { ...image, data: convertIndexedToRgb(image), channels: 3 };
  }
  const { width, height, data, channels } = image;
  const pixel = (x, y) => [...data.subarray((y * width + x) * channels, (y * width + x) * channels + 3)];
  return { width, height, pixel, at: (x, y) => pixel(Math.floor(x * width), Math.floor(y * height)) };
}

export function assertColour(actual, expected, tolerance = 20) {
  assert.ok(
    expected.every((value, i) => Math.abs(value - actual[i]) <= tolerance),
    `${actual} is not near ${expected}`,
  );
}

export function assertQuadrants(picture, expected = [RED, GREEN, BLUE, WHITE]) {
  const { at } = look(picture);
  [at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75), at(0.75, 0.75)].forEach((found, i) =>
    assertColour(found, expected[i])
  );
}

export const svg = (body, size = 'viewBox="0 0 24 24"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>`;
