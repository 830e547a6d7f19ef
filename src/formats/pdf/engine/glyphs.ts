import type { OpenPage } from "./open_page.ts";

/** PDFium's own fonts cover the rest. */
const NOT_LATIN = /[^\0-\xff\u2010-\u2027\ufb01\ufb02\ufffe\s]/;

/** Whether some character is set in a font that is neither in the file nor stood in for. */
export function lacksGlyphs({ pdf: { api }, textPage }: OpenPage, text: string): boolean {
  if (!NOT_LATIN.test(text)) return false;
  const characters = api.FPDFText_CountChars(textPage);
  const checked = new Set<string>();
  for (let index = 0; index < characters; index++) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    if (code <= 0xff || !NOT_LATIN.test(String.fromCharCode(code))) continue;
    const font = api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(textPage, index));
    if (!font || api.FPDFFont_GetIsEmbedded(font) || checked.has(`${font} ${code}`)) continue;
    if (!api.FPDFFont_GetGlyphPath(font, code, 12)) return true;
    checked.add(`${font} ${code}`);
  }
  return false;
}
