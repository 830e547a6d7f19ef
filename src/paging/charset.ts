// How a file's bytes become text, and where its lines end.
import * as failures from "../base/failures.ts";
import { isUtf8, utf8Boundary } from "../base/utf8.ts";
import * as v from "../base/schema.ts";
import type { Newline } from "../kernels/lines.ts";

/**
 * What holds for a whole file. Cursors store it.
 *
 * @internal
 */
export interface Charset {
  /** A WHATWG encoding name, or `utf-32le` or `utf-32be`. */
  name: string;
  /** The length of the byte order mark. */
  bom: number;
  /** `name` holds for every page. Otherwise each page's own bytes decide. */
  always: boolean;
  /** `name` is the detector's. */
  guessed: boolean;
  /** The file has no line feed, so CR ends a line. */
  cr?: boolean;
}

export const charsetRecord: v.Schema<Charset> = v.object({
  name: v.string(),
  bom: v.natural,
  always: v.boolean(),
  guessed: v.boolean(),
  cr: v.optional(v.boolean()),
});

export const UTF8: Charset = { name: "utf-8", bom: 0, always: false, guessed: false };

/** The bytes in one code unit. In every encoding with 1, the bytes of CR and LF mean only that. */
export function widthOf(encoding: string): number {
  return encoding.startsWith("utf-16") ? 2 : encoding.startsWith("utf-32") ? 4 : 1;
}

export function newlineOf({ name, cr }: Pick<Charset, "name" | "cr">): Newline {
  const width = widthOf(name);
  return { unit: (cr ? 0x0d : 0x0a) << (name.endsWith("be") ? 8 * (width - 1) : 0), width };
}

/** Whether the bytes before `end` are UTF-8, leaving out a character that `end` cuts. */
export function isUtf8Before(bytes: Uint8Array, end: number): boolean {
  return isUtf8(bytes.subarray(0, end < bytes.length ? utf8Boundary(bytes, end) : end));
}

export interface Decoder {
  /** The text, and whether any bytes had to be replaced. */
  decode(bytes: Uint8Array): { text: string; lossy: boolean };
  /** An offset at or shortly before `offset` that is between two characters. */
  boundary(bytes: Uint8Array, offset: number): number;
}

const MAX_CHARACTER_BYTES = 4;
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

const UTF8_DECODER: Decoder = {
  decode: (bytes) => ({ text: lenient.decode(bytes), lossy: !isUtf8(bytes) }),
  boundary: utf8Boundary,
};

/** No runtime and no library of ours has UTF-32, in which each unit simply is a character. */
function utf32Decoder(littleEndian: boolean): Decoder {
  return {
    decode(bytes) {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      let [text, lossy] = ["", false];
      for (let at = 0; at < bytes.length; at += 4) {
        const code = at + 4 <= bytes.length ? view.getUint32(at, littleEndian) : Infinity;
        const valid = code <= 0x10ffff && code >> 11 !== 0x1b;
        lossy ||= !valid;
        text += String.fromCodePoint(valid ? code : 0xfffd);
      }
      return { text, lossy };
    },
    boundary: (_bytes, offset) => offset - offset % 4,
  };
}

export async function decoderFor(encoding: string): Promise<Decoder> {
  if (encoding === "utf-8") return UTF8_DECODER;
  if (widthOf(encoding) === 4) return utf32Decoder(encoding.endsWith("le"));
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
