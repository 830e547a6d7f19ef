// The token kernel imports this module, so that it splits text by the runtime's own Unicode tables.

/** The character classes of the o200k_base pattern, in the order of the kernel's bits. */
const CLASSES = [
  /[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]/u,
  /[\p{Ll}\p{Lm}\p{Lo}\p{M}]/u,
  /\p{N}/u,
  /\s/u,
  /[\r\n]/u,
  /[^\s\p{L}\p{N}]/u,
];

export function classify(codePoint: number): number {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  return CLASSES.reduce((bits, pattern, bit) => pattern.test(character) ? bits | 1 << bit : bits, 0);
}
