// Writes small ICC profiles, whose results can be worked out by hand.
import { Buffer } from "node:buffer";

function words(...values) {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeInt32BE(Math.round(value), index * 4));
  return bytes;
}

const fixed = (...values) => words(...values.map((value) => value * 65_536));
const tag = (type, ...parts) => Buffer.concat([Buffer.from(type), words(0), ...parts]);

function profile(kind, tags) {
  const header = Buffer.alloc(128);
  header.write(`\x02\x40\0\0${kind}`, 8);
  header.write("acsp", 36);
  fixed(0.9642, 1, 0.8249).copy(header, 68);
  let at = 132 + 12 * Object.keys(tags).length;
  const table = Object.entries(tags).flatMap(([name, data]) => [
    Buffer.from(name),
    words((at += data.length) - data.length, data.length),
  ]);
  words(at).copy(header);
  return Buffer.concat([header, words(table.length / 2), ...table, ...Object.values(tags)]);
}

const SRGB_CURVE = tag("para", words(3 << 16), fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045));
const LINEAR_CURVE = tag("curv", words(0));
const SRGB = [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.7141]];
const P3 = [[0.51512, 0.2412, -0.00105], [0.29198, 0.69225, 0.04189], [0.1571, 0.06657, 0.78407]];

function rgb(colorants, curve) {
  const [rXYZ, gXYZ, bXYZ] = colorants.map((colorant) => tag("XYZ ", fixed(...colorant)));
  return profile("mntrRGB XYZ ", { rXYZ, gXYZ, bXYZ, rTRC: curve, gTRC: curve, bTRC: curve });
}

export const srgb = () => rgb(SRGB, SRGB_CURVE);
export const linearSrgb = () => rgb(SRGB, LINEAR_CURVE);
export const displayP3 = () => rgb(P3, SRGB_CURVE);
export const linearGrey = () => profile("mntrGRAYXYZ ", { kTRC: LINEAR_CURVE });

/** A press whose paper is white, whose cyan is sRGB's red, and whose other inks are black. */
export function redInk() {
  const ramps = (count) => Buffer.from(Array.from({ length: count * 256 }, (_, index) => index % 256));
  const lab = (corner) => corner === 0 ? [255, 128, 128] : corner === 8 ? [138, 209, 198] : [0, 128, 128];
  const grid = Buffer.from(Array.from({ length: 16 }, (_, corner) => lab(corner)).flat());
  const table = tag("mft1", Buffer.from([4, 3, 2, 0]), fixed(1, 0, 0, 0, 1, 0, 0, 0, 1), ramps(4), grid, ramps(3));
  return profile("scnrCMYKLab ", { A2B0: table });
}
