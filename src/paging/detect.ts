// Names the encoding of text that is not plain UTF-8. Nothing here loads for text that is.
import { getBOMEncoding, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import * as failures from "../base/failures.ts";
import type { Charset } from "./charset.ts";

/** The detector's names for the encodings that a page of text can be decoded from, and their WHATWG names. */
const NARROW: Record<string, string> = {
  "utf-8": "utf-8",
  cp932: "shift_jis",
  shift_jis_2004: "shift_jis",
  euc_jis_2004: "euc-jp",
  cp949: "euc-kr",
  euc_kr: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp874: "windows-874",
  cp866: "ibm866",
  "koi8-r": "koi8-r",
  "koi8-u": "koi8-u",
  "iso8859-2": "iso-8859-2",
  "iso8859-5": "iso-8859-5",
  "iso8859-7": "iso-8859-7",
  ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7, 8].map((digit) => [`cp125${digit}`, `windows-125${digit}`])),
};
const ANY: Record<string, string> = {
  ...NARROW,
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  "utf-32": "utf-32",
  "utf-32-le": "utf-32le",
  "utf-32-be": "utf-32be",
};

/** These keep state between lines, so a page cannot be decoded by itself. */
const UNPAGEABLE = ["iso-2022-jp", "replacement"];

const [ESC, SPACE] = [0x1b, 0x20];

export const isWide = (name: string): boolean => name.startsWith("utf-16");

/** The WHATWG name for a label that a user gave, or that the detector did. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(Object.hasOwn(ANY, label.toLowerCase()) ? ANY[label.toLowerCase()] : label);
  if (!name || UNPAGEABLE.includes(name)) throw failures.unsupportedEncoding(label);
  return name;
}

export function charsetOfBom(head: Uint8Array): Charset | undefined {
  const name = getBOMEncoding(head);
  // UTF-32LE's mark starts with UTF-16LE's.
  if (name === "utf-16le" && head[2] === 0 && head[3] === 0) throw failures.unsupportedEncoding("utf-32le");
  return name ? { name, bom: isWide(name) ? 2 : 3, always: true, guessed: false } : undefined;
}

/** The detector's guess, or `undefined` for binary data. Only a file's start can be taken for UTF-16. */
export async function guessCharset(sample: Uint8Array, atStart: boolean): Promise<Charset | undefined> {
  const { chardet } = await import("jschardet");
  const includeEncodings = Object.keys(atStart ? ANY : NARROW);
  // The detector counts ESC as a sign of binary data, and a coloured log is full of it.
  const { encoding } = chardet.detect(sample.map((byte) => byte === ESC ? SPACE : byte), {
    includeEncodings,
    compatNames: false,
    noMatchEncoding: "utf-8",
  });
  if (!encoding) return undefined;
  const name = encodingNamed(encoding);
  // Text holds no NUL, whatever the width of its characters.
  if (isWide(name) && new Uint16Array(sample.slice(0, sample.length & ~1).buffer).includes(0)) return undefined;
  return { name, bom: 0, always: isWide(name), guessed: name !== "utf-8" };
}
