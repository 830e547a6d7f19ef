import { viewOf } from "../../../base/bytes.ts";

/** From a Windows character set to its bit among the code pages that a font's OS/2 table claims. */
const CODE_PAGE_BITS: Record<number, number> = {
  238: 1, // Central European
  204: 2, // Cyrillic
  161: 3, // Greek
  162: 4, // Turkish
  177: 5, // Hebrew
  178: 6, // Arabic
  186: 7, // Baltic
  163: 8, // Vietnamese
  222: 16, // Thai
  128: 17, // Japanese
  134: 18, // Simplified Chinese
  129: 19, // Korean
  136: 20, // Traditional Chinese
};
const [COLLECTION_TAG, OS2_TAG] = [0x74746366, 0x4f532f32];
const CODE_PAGES_AT = 78;

function codePagesOf(font: Uint8Array): number {
  const view = viewOf(font);
  try {
    const start = view.getUint32(0) === COLLECTION_TAG ? view.getUint32(12) : 0;
    for (let table = 0, entry = start + 12; table < view.getUint16(start + 4); table++, entry += 16) {
      if (view.getUint32(entry) === OS2_TAG) return view.getUint32(view.getUint32(entry + 8) + CODE_PAGES_AT);
    }
  } catch {
    // Not a font, so it covers nothing.
  }
  return 0;
}

/** The index of the first font that claims a character set, else of the first; -1 if PDFium's own fonts cover it. */
export function fontFor(fonts: readonly Uint8Array[], charset: number): number {
  const bit = CODE_PAGE_BITS[charset];
  if (bit === undefined || fonts.length === 0) return -1;
  return Math.max(0, fonts.findIndex((font) => codePagesOf(font) >> bit & 1));
}
