// ICC profiles: whether one changes anything, and one for colours that are only named by code points.
import { be16, be32, concat, viewOf } from "../base/bytes.ts";
import { utf8 } from "../base/utf8.ts";

const HEADER_BYTES = 128;
const TAG_BYTES = 12;
/** A profile's numbers have 16 bits of fraction. */
const ONE = 65_536;
const COLORANT_TAGS = ["rXYZ", "gXYZ", "bXYZ"];
const D50 = [0.9642, 1, 0.8249];

/** Red, green and blue in XYZ under D50, by their code points in ITU-T H.273: sRGB, BT.2020 and Display P3. */
const PRIMARIES: Record<number, number[][]> = {
  1: [[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7141]],
  9: [[0.6735, 0.279, -0.0019], [0.1657, 0.6753, 0.03], [0.125, 0.0456, 0.7969]],
  12: [[0.5151, 0.2412, -0.0011], [0.292, 0.6922, 0.0419], [0.1571, 0.0666, 0.7841]],
};

const srgbCurve = (level: number): number => level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;

/** For high dynamic range, where 1 is paper white: the brighter half of it, and all above, share what room is left. */
const toned = (light: number): number => light <= 0.5 ? light : 1 - 0.25 / light;

/** From level to light, by code point: linear, PQ and HLG. Viewers show the other curves as sRGB's. */
const CURVES: Record<number, (level: number) => number> = {
  8: (level) => level,
  16(level) {
    const root = level ** (1 / 78.84375);
    return toned((Math.max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578) * 10_000 / 203);
  },
  18(level) {
    const scene = level <= 0.5 ? level ** 2 / 3 : (Math.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return toned(scene ** 1.2 * 1000 / 203);
  },
};

const nameAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));

/** Such as `RGB `, `GRAY` or `CMYK`. */
export const spaceOf = (profile: Uint8Array): string => nameAt(profile, 16);

/** A tag's data, if it is long enough for one colour. */
function tagOf(profile: Uint8Array, name: string): Uint8Array | undefined {
  const view = viewOf(profile);
  for (let at = HEADER_BYTES + 4, index = 0; at + TAG_BYTES <= profile.length; at += TAG_BYTES) {
    if (index++ === view.getUint32(HEADER_BYTES)) return;
    if (nameAt(profile, at) !== name) continue;
    const data = profile.subarray(view.getUint32(at + 4)).subarray(0, view.getUint32(at + 8));
    return data.length >= 20 ? data : undefined;
  }
}

/** A heuristic: a formula is judged by its exponent, and a table by its middle entry. */
function isSrgbCurve(tag: Uint8Array | undefined): boolean {
  if (!tag) return false;
  const view = viewOf(tag);
  if (nameAt(tag, 0) === "para") return view.getUint16(8) >= 3 && Math.abs(view.getInt32(12) / ONE - 2.4) < 0.01;
  const entries = Math.min(view.getUint32(8), (tag.length - 12) >> 1);
  const middle = entries >> 1;
  return Math.abs(view.getUint16(12 + 2 * middle) / ONE - srgbCurve(middle / (entries - 1))) < 0.002;
}

/** Whether it describes sRGB, whatever it calls itself. A picture with no profile is taken to be in sRGB. */
export function isSrgb(profile: Uint8Array | undefined): boolean {
  if (!profile) return true;
  if (spaceOf(profile) === "GRAY") return isSrgbCurve(tagOf(profile, "kTRC"));
  return isSrgbCurve(tagOf(profile, "gTRC")) && COLORANT_TAGS.every((name, index) => {
    const tag = tagOf(profile, name);
    return tag &&
      PRIMARIES[1][index].every((value, at) => Math.abs(viewOf(tag).getInt32(8 + 4 * at) / ONE - value) < 0.003);
  });
}

const fixed = (values: number[]): number[] => values.flatMap((value) => be32(Math.round(value * ONE)));

/** The profile for these code points; `undefined` if they mean sRGB, or are taken to. */
export function profileOf(primaries: number, transfer: number): Uint8Array | undefined {
  const [colorants, curve] = [PRIMARIES[primaries] ?? PRIMARIES[1], CURVES[transfer] ?? srgbCurve];
  if (colorants === PRIMARIES[1] && curve === srgbCurve) return undefined;
  const table = Array.from({ length: 256 }, (_, level) => be16(Math.round(curve(level / 255) * (ONE - 1))));
  const tags = [
    ...COLORANT_TAGS.map((name, at) => ({ name, data: concat([utf8("XYZ \0\0\0\0"), fixed(colorants[at])]) })),
    ...["rTRC", "gTRC", "bTRC"].map((name) => ({ name, data: concat([utf8("curv\0\0\0\0"), be32(256), ...table]) })),
  ];
  let end = HEADER_BYTES + 4 + tags.length * TAG_BYTES;
  const directory = tags.flatMap(({ name, data }) => {
    end += data.length;
    return [utf8(name), be32(end - data.length), be32(data.length)];
  });
  const profile = concat([new Uint8Array(HEADER_BYTES), be32(tags.length), ...directory, ...tags.map((t) => t.data)]);
  profile.set(be32(end));
  profile.set(utf8("\x02\x10\0\0mntrRGB XYZ "), 8);
  profile.set(utf8("acsp"), 36);
  profile.set(fixed(D50), 68);
  return profile;
}
