// The detector, and the names of encodings. Nothing here loads for plain UTF-8.
import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import * as failures from "../base/failures.ts";

/** The detector's names for the encodings that a page of text can be decoded from, and their WHATWG names. */
const BYTE_ENCODINGS: Record<string, string> = {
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
const WIDE_ENCODINGS: Record<string, string> = {
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  "utf-32-le": "utf-32le",
  "utf-32-be": "utf-32be",
};
const LABELS = new Map(Object.entries({ ...BYTE_ENCODINGS, ...WIDE_ENCODINGS }));

/** The name for a label that a user gave. */
export function encodingNamed(label: string): string {
  const wide = /^utf-?32-?(le|be)?$/i.exec(label);
  const name = wide
    ? `utf-32${wide[1]?.toLowerCase() ?? "le"}`
    : normalizeEncoding(LABELS.get(label.toLowerCase()) ?? label);
  if (!name || name === "replacement") throw failures.unsupportedEncoding(label);
  return name;
}

async function detect(
  sample: Uint8Array,
  among: Record<string, string>,
  otherwise: string,
): Promise<string | undefined> {
  const { chardet } = await import("jschardet");
  const includeEncodings = [...new Set([...Object.keys(among), otherwise])];
  return among[
    chardet.detect(sample, { includeEncodings, compatNames: false, noMatchEncoding: otherwise }).encoding ?? ""
  ];
}

/** The encoding of lines that are text but not UTF-8. */
export async function guessByteEncoding(sample: Uint8Array): Promise<string> {
  return await detect(sample, BYTE_ENCODINGS, "cp1252") ?? "windows-1252";
}

/** The UTF-16 or UTF-32 that a file with no mark is in, if it is in either. */
export function guessWideEncoding(start: Uint8Array): Promise<string | undefined> {
  return detect(start, WIDE_ENCODINGS, "utf-8");
}
