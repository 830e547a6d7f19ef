// The first bytes of each kind. They are tested here, and strictly, as this runs on every read of a binary file.
import { Buffer } from "node:buffer";

/** By the names that ImageMagick knows them by. */
export type Kind = "HEIC" | "AVIF" | "TIFF" | "BMP" | "ICO" | "JXL" | "PSD";

/** Over the bytes in hexadecimal. The brands of a HEIF file are in its first box, the main one first. */
const SIGNATURES: [Kind, RegExp][] = [
  ["AVIF", /^.{8}66747970(617669(66|73)|6d(69|73)6631(.{8}){1,8}617669(66|73))/],
  ["HEIC", /^.{8}66747970(6865(69|76)(63|78|6d|73)|6d(69|73)6631)/],
  ["TIFF", /^(49492[ab]00|4d4d002[ab])/],
  // The size of the second header is one of a few, which no text that starts `BM` has.
  ["BMP", /^424d.{24}(0c|10|28|34|38|40|6c|7c)000000/],
  // It has 1 to 255 pictures, and the first has at most one plane and 32 bits.
  ["ICO", /^00000100(?!00)..00.{8}0[01]00([01].|20)00/],
  ["JXL", /^(ff0a|0000000c4a584c200d0a870a)/],
  ["PSD", /^38425053000[12]000000000000/],
];

export function kindOf(head: Uint8Array): Kind | undefined {
  const hex = Buffer.from(head.subarray(0, 48)).toString("hex");
  return SIGNATURES.find(([, signature]) => signature.test(hex))?.[0];
}
