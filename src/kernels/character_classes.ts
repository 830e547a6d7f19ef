// The token kernel imports this module, so that it splits text by the runtime's own Unicode tables.
import { lazyPattern } from "../base/unicode.ts";

/** The character classes of the o200k_base pattern, in the order of the kernel's bits: within ASCII, and in full. */
const CLASSES: [RegExp, () => RegExp][] = [
  [/[A-Z]/, lazyPattern(String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`)],
  [/[a-z]/, lazyPattern(String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`)],
  [/\d/, lazyPattern(String.raw`\p{N}`)],
  [/\s/, () => /\s/],
  [/[\r\n]/, () => /[\r\n]/],
  [/[^\sA-Za-z\d]/, lazyPattern(String.raw`[^\s\p{L}\p{N}]`)],
];

export function classify(codePoint: number): number {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  return CLASSES.reduce(
    (bits, [ascii, full], bit) => (codePoint < 0x80 ? ascii : full()).test(character) ? bits | 1 << bit : bits,
    0,
  );
}
