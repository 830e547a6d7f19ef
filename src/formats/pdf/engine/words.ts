// A page's words with their places. A character costs two calls into PDFium, and a change of line or font three more.
import { type Box, Frame } from "../layout/frame.ts";
import { withLettersJoined } from "../layout/letter_spacing.ts";
import type { Word } from "../layout/runs.ts";
import { RIGHT_TO_LEFT } from "../layout/spelling.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut } from "./pdfium.ts";

/** With the indexes of its first and last characters. */
export interface PageWord extends Word {
  first: number;
  last: number;
}

/** What the characters of a line have in common, until the font changes. */
interface Setting {
  frame: Frame;
  base: number;
  size: number;
  top: number;
  bottom: number;
}

/** PDFium's code for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** A font that does not name its characters gives their glyph numbers, and a space is mostly glyph 2 or 3. */
const SPACES = new Set([2, 3, 0x09, 0x0a, 0x0d, 0x20, 0xa0]);
const FIRST_RIGHT_TO_LEFT = 0x590;
/** The text layer of a scan is askew by a few degrees. */
const ASKEW = 10;
const WORD_GAP = 0.3;
const MARK = /^\p{M}/u;
/** PDFium reverses the letters of a right-to-left ligature, except for those that it splits up itself. */
const IN_ORDER = /^(ل[اأإآ]|الله|\P{M}\p{M}+)$/u;

const characterOf = (code: number): string => code < 0x20 || code > 0x10ffff ? "\ufffd" : String.fromCodePoint(code);

export function boxAt({ pdf, textPage }: OpenPage, index: number): Box {
  pdf.api.FPDFText_GetLooseCharBox(textPage, index, pdf.out);
  const view = pdf.results();
  return {
    left: view.getFloat32(0, true),
    top: view.getFloat32(4, true),
    right: view.getFloat32(8, true),
    bottom: view.getFloat32(12, true),
  };
}

function settingAt({ pdf, textPage }: OpenPage, index: number, box: Box, last: Frame | undefined): Setting {
  const { api, out } = pdf;
  const fontSize = api.FPDFText_GetFontSize(textPage, index);
  api.FPDFText_GetMatrix(textPage, index, out);
  const [a, b, c, d] = floatsOut(pdf, 4);
  const degrees = (Math.atan2(b, a) * 180 / Math.PI + (fontSize < 0 ? 180 : 0)) || 0;
  const square = Math.round(degrees / 90) * 90;
  const angle = ((Math.abs(degrees - square) < ASKEW ? square : Math.round(degrees / 5) * 5) + 360) % 360;
  const frame = last?.angle === angle ? last : new Frame(angle);

  const { top, bottom } = frame.turned(box);
  const [stated, height] = [Math.abs(fontSize) * Math.hypot(c, d), bottom - top];
  // A Type 3 font may have a scale of its own.
  const size = (height > 5 * stated || (height > 0 && height < stated / 20) ? height : stated) || 1;
  api.FPDFText_GetCharOrigin(textPage, index, out, out + 8);
  const origin = pdf.results();
  return { frame, base: frame.down(origin.getFloat64(0, true), origin.getFloat64(8, true)), size, top, bottom };
}

function isSetAs({ top, bottom, size }: Setting, turned: Box): boolean {
  return Math.abs(turned.top - top) + Math.abs(turned.bottom - bottom) < size / 50;
}

/** In the file's order. A word ends where a strike starts or ends, and a character that is not wanted is a space. */
export function wordsOf(open: OpenPage, struck?: Set<number>, isWanted?: (index: number) => boolean): PageWord[] {
  const { pdf: { api }, textPage } = open;
  const words: PageWord[] = [];
  const glyphs: Word[] = [];
  let setting: Setting | undefined;
  let word: PageWord | undefined;
  let [spaced, followsGlyph, lastLeft] = [false, false, 0];

  for (let index = 0, count = api.FPDFText_CountChars(textPage); index < count; index++) {
    let code = api.FPDFText_GetUnicode(textPage, index) >>> 0;
    if (code === LINE_END_HYPHEN && api.FPDFText_IsHyphen(textPage, index) === 1) code = "-".charCodeAt(0);
    const isSpace = ((code <= 0x20 || code === 0xa0) && SPACES.has(code)) || isWanted?.(index) === false;
    if (isSpace) spaced = true;
    if (isSpace || code === 0) continue;
    const text = characterOf(code);
    const box = boxAt(open, index);
    let turned = setting?.frame.turned(box);
    const isSetAlike = setting !== undefined && isSetAs(setting, turned!);
    if (!isSetAlike) {
      setting = settingAt(open, index, box, setting?.frame);
      turned = setting.frame.turned(box);
    }
    const { left, right } = turned!;
    const { base, size, frame: { angle } } = setting!;
    const isGlyph = code >= FIRST_RIGHT_TO_LEFT && RIGHT_TO_LEFT.test(text);
    const isStruck = struck?.has(index);

    const goesOn = word && !spaced && isStruck === word.isStruck &&
      (isGlyph || followsGlyph
        ? (isGlyph && followsGlyph && left === lastLeft && right === word.right) || MARK.test(text)
        : isSetAlike && left >= lastLeft && left - word.right < WORD_GAP * size);
    if (goesOn) {
      word!.text += text;
      word!.right = Math.max(word!.right, right);
      word!.last = index;
    } else {
      words.push(word = { text, left, right, base, size, angle, spaced, isStruck, first: index, last: index });
      followsGlyph = isGlyph;
      if (isGlyph) glyphs.push(word);
    }
    spaced = false;
    lastLeft = left;
  }
  for (const glyph of glyphs) if (!IN_ORDER.test(glyph.text)) glyph.text = [...glyph.text].reverse().join("");
  return words.filter(({ left, right, base }) => Number.isFinite(left + right + base));
}

/** With the letters of headings that are set wide put together. */
export function joined({ pdf: { api }, textPage }: OpenPage, words: PageWord[]): PageWord[] {
  return withLettersJoined(words, (index) => api.FPDFText_IsGenerated(textPage, words[index].first - 1) === 0);
}
