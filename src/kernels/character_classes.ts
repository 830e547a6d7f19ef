// The token kernel imports this module, so that it splits text by the runtime's own Unicode tables.

/** The character classes of the o200k_base pattern, in the order of the kernel's bits: within ASCII, and in full. */
const ASCII = [/[A-Z]/, /[a-z]/, /\d/, /\s/, /[\r\n]/, /[^\sA-Za-z\d]/];
const UNICODE = [
  "\\p{Lu}\\p{Lt}\\p{Lm}\\p{Lo}\\p{M}",
  "\\p{Ll}\\p{Lm}\\p{Lo}\\p{M}",
  "\\p{N}",
  "\\s",
  "\\r\\n",
  "^\\s\\p{L}\\p{N}",
];

/** To compile these takes a tenth of a first read. */
let unicode: RegExp[] | undefined;

export function classify(codePoint: number): number {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  const classes = codePoint < 0x80 ? ASCII : unicode ??= UNICODE.map((members) => new RegExp(`[${members}]`, "u"));
  return classes.reduce((bits, pattern, bit) => pattern.test(character) ? bits | 1 << bit : bits, 0);
}
