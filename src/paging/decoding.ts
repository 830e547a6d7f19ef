// The two steps that name the encoding of some lines.
import { concat } from "../base/bytes.ts";
import { isUtf8 } from "../base/utf8.ts";
import type { Lines } from "../kernels/lines.ts";
import type { Kept } from "../state/kept.ts";
import { type Charset, widthOf } from "./charset.ts";

export interface DecodingContext {
  lines: Lines;
  kept: Kept;
  /** The `encoding` option, which stands in for the detector. */
  preferred?: string;
}

export interface Encoding {
  name: string;
  guessed: boolean;
}

const UTF8: Encoding = { name: "utf-8", guessed: false };
/** With less, one accent is often taken for another language's; with much more, a few comments are drowned. */
const MIN_SAMPLE_BYTES = 512;
const MAX_SAMPLE_BYTES = 16 * 1024;
/** Of a long line, the sample takes this much around its first byte that is not ASCII. */
const MAX_SAMPLED_LINE_BYTES = 2048;
const [LF, ESC, SPACE] = [0x0a, 0x1b, 0x20];
const lenient = new TextDecoder();

/** Step one: UTF-8, unless its invalid sequences outnumber its valid characters that are not ASCII. */
export function countsAsUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  let balance = 0;
  for (const character of lenient.decode(bytes).replace(/[\0-\x7f]+/g, "")) balance += character === "\ufffd" ? -1 : 1;
  return balance >= 0;
}

/** ISO-2022-JP is all ASCII bytes, and names itself by the escape into JIS X 0208. */
function isIso2022(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(ESC); at >= 0; at = bytes.indexOf(ESC, at + 1)) {
    if (bytes[at + 1] === 0x24 && (bytes[at + 2] | 2) === 0x42) return bytes.every((byte) => byte < 0x80);
  }
  return false;
}

/** The lines that are not ASCII, padded from the others, with control characters blanked. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const [telling, others]: Uint8Array[][] = [[], []];
  let [size, padding] = [0, 0];
  for (let start = 0, end; start < bytes.length && size < MAX_SAMPLE_BYTES; start = end) {
    end = bytes.indexOf(LF, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    const first = line.findIndex((byte) => byte >= 0x80);
    if (first >= 0) {
      const from = Math.max(0, first - MAX_SAMPLED_LINE_BYTES / 8);
      // A cut after an ASCII space or sign splits no character.
      const to = line.findIndex((byte, at) => at >= from + MAX_SAMPLED_LINE_BYTES && byte < 0x30) + 1 || line.length;
      telling.push(line.subarray(from, to));
      size += to - from;
      end = start + to;
    } else if (padding < MIN_SAMPLE_BYTES) {
      const indent = line.findIndex((byte) => byte > SPACE);
      if (indent < 0) continue;
      others.push(line.subarray(indent, indent + MIN_SAMPLE_BYTES));
      padding += line.length - indent;
    }
  }
  // After a line feed, the first line cannot be taken for the signature of a binary format. The last line
  // may end inside a character, which the detector forgives only at the very end.
  const sample = concat([[LF], concat(others).subarray(0, Math.max(0, MIN_SAMPLE_BYTES - size)), [LF], ...telling]);
  return sample.map((byte) => byte < SPACE && byte !== LF ? SPACE : byte);
}

/** The encoding of some whole lines of a file. */
export async function encodingOf(bytes: Uint8Array, charset: Charset, context: DecodingContext): Promise<Encoding> {
  if (charset.always) return charset;
  if (countsAsUtf8(bytes)) return isIso2022(bytes) ? { name: "iso-2022-jp", guessed: false } : UTF8;

  const { lines, kept, preferred } = context;
  const { encodingNamed, guessByteEncoding } = await import("./detect.ts");
  if (preferred && widthOf(encodingNamed(preferred)) === 1) return { name: encodingNamed(preferred), guessed: false };
  const sample = sampleOf(bytes);
  // The detector takes milliseconds, many times what the read does.
  const key = `encoding ${lines.hash(sample)}`;
  const name = kept.get<string>(key) ?? await guessByteEncoding(sample);
  kept.set(key, name, name.length);
  return { name, guessed: true };
}
