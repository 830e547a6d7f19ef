import { fromUtf8, isUtf8, utf8Boundary } from "../base/utf8.ts";
import * as failures from "../base/failures.ts";

/** How a file's bytes become text. */
export interface Charset {
  /** A WHATWG encoding name. */
  name: string;
  /** The length of the byte order mark. */
  bom: number;
  /** It holds for every page. Otherwise a page that is valid UTF-8 is read as that. */
  always: boolean;
  guessed: boolean;
}

export const UTF8: Charset = { name: "utf-8", bom: 0, always: false, guessed: false };

/** The bytes before `end`, leaving out a UTF-8 character that `end` cuts. */
function wholeBefore(bytes: Uint8Array, end: number): Uint8Array {
  return bytes.subarray(0, end < bytes.length ? utf8Boundary(bytes, end) : end);
}

export function isUtf8Before(bytes: Uint8Array, end: number): boolean {
  return isUtf8(wholeBefore(bytes, end));
}

/** A word or two in a legacy encoding can be valid UTF-8 by chance; text with this many trailing bytes is not. */
const BEYOND_CHANCE = 8;

/** Whether part of a file that is not all UTF-8 can be read as UTF-8 even so, as when only a stray byte is not. */
export function isSurelyUtf8(bytes: Uint8Array, end: number): boolean {
  const whole = wholeBefore(bytes, end);
  const text = fromUtf8(whole);
  return text !== undefined && (whole.length === text.length || whole.length - text.length >= BEYOND_CHANCE);
}

export interface Decoder {
  /** The text, and whether any bytes had to be replaced. */
  decode(bytes: Uint8Array): { text: string; lossy: boolean };
  /** An offset at or shortly before `offset` that is between two characters. */
  boundary(bytes: Uint8Array, offset: number): number;
}

const MAX_CHARACTER_BYTES = 4;

export async function decoderFor(encoding: string): Promise<Decoder> {
  // Runtimes' own decoders differ on the legacy encodings, and some lack them.
  const { TextDecoder, normalizeEncoding } = await import("@exodus/bytes/encoding.js");
  if (!normalizeEncoding(encoding)) throw failures.unsupportedEncoding(encoding);
  return {
    decode(bytes) {
      try {
        return { text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), lossy: false };
      } catch {
        return { text: new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes), lossy: true };
      }
    },
    boundary(bytes, offset) {
      for (let end = offset; end >= 0 && end > offset - MAX_CHARACTER_BYTES; end--) {
        const decoder = new TextDecoder(encoding);
        decoder.decode(bytes.subarray(0, end), { stream: true });
        if (decoder.decode() === "") return end;
      }
      // No character ends nearby, so these bytes are invalid wherever they are cut.
      return offset - offset % 2;
    },
  };
}
