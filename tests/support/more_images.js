// Small files of the kinds that need the large decoder. Each shows the four quadrants unless it is given an image.
import { Buffer } from "node:buffer";
import { png, quadrants } from "./images.js";

/** Each field is a value and its size in bytes. */
function packed(write, fields) {
  return Buffer.concat(fields.map(([value, size]) => {
    const bytes = Buffer.alloc(size);
    bytes[write](value, 0, size);
    return bytes;
  }));
}

const little = (...fields) => packed("writeUIntLE", fields);
const big = (...fields) => packed("writeUIntBE", fields);
const channelsOf = ({ data }, count) => Buffer.from(data.filter((_, index) => index % 4 < count));

/** Each page is an image, with any more `tags` by number. Its directory comes before its pixels. */
export function tiff(...pages) {
  const parts = [Buffer.from("II*\0\x08\0\0\0")];
  let at = 8;
  for (const [index, { width, height, data, channels = 3, tags }] of pages.entries()) {
    const pixels = channelsOf({ data }, channels);
    const fields = { 256: width, 257: height, 258: 8, 262: 2, 273: 0, 277: channels, 279: pixels.length, ...tags };
    const rationals = at + 6 + 12 * Object.keys(fields).length;
    fields[273] = rationals + 16;
    const entries = Object.entries(fields).map(([tag, value]) =>
      tag === "282" || tag === "283"
        ? little([+tag, 2], [5, 2], [1, 4], [rationals + (tag - 282) * 8, 4])
        : little([+tag, 2], [4, 2], [1, 4], [value, 4])
    );
    at = fields[273] + pixels.length;
    const next = little([index < pages.length - 1 ? at : 0, 4]);
    const resolution = little([fields[282] ?? 1, 4], [1, 4], [fields[283] ?? 1, 4], [1, 4]);
    parts.push(little([entries.length, 2]), ...entries, next, resolution, pixels);
  }
  return Buffer.concat(parts);
}

/** Its width must be a multiple of 4. */
export function bmp({ width, height, data } = quadrants(64, 48)) {
  const pixels = Buffer.alloc(width * height * 3).map((_, at) => {
    const pixel = Math.floor(at / 3);
    return data[((height - 1 - Math.floor(pixel / width)) * width + pixel % width) * 4 + 2 - at % 3];
  });
  const file = little([54 + pixels.length, 4], [0, 4], [54, 4]);
  const info = little([40, 4], [width, 4], [height, 4], [1, 2], [24, 2]);
  return Buffer.concat([Buffer.from("BM"), file, info, Buffer.alloc(24), pixels]);
}

export function ico(...images) {
  const files = images.map(png);
  let at = 6 + 16 * files.length;
  const entries = images.map(({ width, height }, index) => {
    const { length } = files[index];
    return little([width, 1], [height, 1], [0, 2], [1, 2], [32, 2], [length, 4], [(at += length) - length, 4]);
  });
  return Buffer.concat([little([0, 2], [1, 2], [files.length, 2]), ...entries, ...files]);
}

export function psd({ width, height, data } = quadrants(64, 48)) {
  const planes = [0, 1, 2].map((channel) => data.filter((_, index) => index % 4 === channel));
  const header = big([1, 2], [0, 6], [3, 2], [height, 4], [width, 4], [8, 2], [3, 2]);
  return Buffer.concat([Buffer.from("8BPS"), header, Buffer.alloc(14), ...planes]);
}

// These need real encoders. Each is `quadrants(64, 48)` as ImageMagick wrote it.
export const heic = () =>
  Buffer.from(
    `AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAaptZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAAA5waXRtAAAA
    AAACAAAAEGlkYXQAAAAAAEAAMAAAADhpbG9jAQAAAERAAAIAAQAAAAAAAAHOAAEAAAAAAAAAjAACAAEAAAAAAAAAAQAAAAAAAAAIAAAAOGlpbmYA
    AAAAAAIAAAAVaW5mZQIAAAEAAQAAaHZjMQAAAAAVaW5mZQIAAAAAAgAAZ3JpZAAAAADVaXBycAAAALNpcGNvAAAAc2h2Y0MBA3AAAAAAAAAAAAAe
    8AD8/fj4AAAPAyAAAQAYQAEMAf//A3AAAAMAkAAAAwAAAwAeugJAIQABACdCAQEDcAAAAwCQAAADAAADAB6gIIEFlurkprmwIAAAAwAgAAADACEi
    AAEABkQBwXPAiQAAABRpc3BlAAAAAAAAAEAAAABAAAAAFGlzcGUAAAAAAAAAQAAAADAAAAAQcGl4aQAAAAADCAgIAAAAGmlwbWEAAAAAAAAAAgAB
    AoECAAICA4QAAAAaaXJlZgAAAAAAAAAOZGltZwACAAEAAQAAAJRtZGF0AAAAiCgBrxOA5TH3/83xP+fNP8/yZk6gxC/8f8+75e/sTR7xKFnVk+MY
    /bEf5SA6jn6D2sc7mcY63sKVhDAAAw+1dA2VLiiJm2qj1ce2P1lmOyjSaR2YH+RiOgAXVE0yytamVZ58PpWQ2CoQ4MprWDSG/CCnes/OgDoG4Gln
    ofnPsXqPPp4Ynu8HzOA=`,
    "base64",
  );

export const avif = () =>
  Buffer.from(
    `AAAAHGZ0eXBhdmlmAAAAAG1pZjFhdmlmbWlhZgAAANZtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAACJpbG9jAAAA
    AERAAAEAAQAAAAAA+gABAAAAAAAAADwAAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABhdjAxAAAAAA5waXRtAAAAAAABAAAAVmlwcnAAAAA4
    aXBjbwAAAAxhdjFDgQAMAAAAABRpc3BlAAAAAAAAAEAAAAAwAAAAEHBpeGkAAAAAAwgICAAAABZpcG1hAAAAAAAAAAEAAQOBAgMAAABEbWRhdBIA
    CgkYFX+9ogIaDQgyLUTx4eGZQGGGH4QAAADCERSzj4YkRQKX2H2s1CzWl/U7OkWncaiRcPMbv5DQ3A==`,
    "base64",
  );

export const jxl = () =>
  Buffer.from(`/wrLQCQIAAEAwABLOGmYyoP3KygIgBr7G4PyAkEABFJaAhwS+PcTkuDeApKg3SrMngHG4YJiB4+oAyY=`, "base64");
