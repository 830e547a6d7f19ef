import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import { viewOf } from "../../base/bytes.ts";

/** The upper half of code page 437, which zip's specification has as its default. */
const CP437 = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Many programs write UTF-8 without the flag that says so, and so the flag is ignored. WinZip writes the name again in
 * a field of its own: a version, the checksum of the name that it stands for, and UTF-8.
 */
export function entryName(stored: Uint8Array, unicode: Uint8Array | undefined): string {
  if (unicode && unicode.length > 5 && viewOf(unicode).getUint32(1, true) === crc32(stored)) {
    return utf8.decode(unicode.subarray(5));
  }
  const name = utf8.decode(stored);
  if (!name.includes("\ufffd") || isUtf8(stored)) return name;
  return Array.from(stored, (byte) => byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128]).join("");
}
