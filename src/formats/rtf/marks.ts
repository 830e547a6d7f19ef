// The library drops headers and comments, and shows deleted, hidden and raised text as if it were plain. So before it
// reads the file, such text is fenced with noncharacters, and headers and comments are made into footnotes.
// It also drops or miscounts some list numbers, so the number that the file's writer drew is copied into the text.
// Text in a symbol font is fenced too, or μg would read as mg.
import { Buffer } from "node:buffer";
import { DELETED, INSERTED, LOOK_BASE, LOWERED, RAISED, UNSEEN } from "../anydoc/fences.ts";
import { symbolText } from "../ooxml/symbols.ts";

/** No text is both raised and lowered, which leaves this one free. It ends the label of a footnote of our making. */
export const LABEL_END = LOOK_BASE + RAISED + LOWERED;
/** Free for the same reason. It stands on both sides of a list item's number or bullet. */
export const MARKER = LABEL_END + 1;
/** This one plus an index of `FONTS` sets the font of what follows. */
export const FONT_BASE = MARKER + 1;
export const FONTS = ["", "Symbol", "Wingdings", "Wingdings 2"];

const SWITCHES = new Map([
  ["deleted", DELETED],
  ["revised", INSERTED],
  ["v", UNSEEN],
  ["super", RAISED],
  ["sub", LOWERED],
]);
const MARGIN = /^(header|footer)[lrf]?$/;
/** Groups whose text is not the document's. */
const DATA = /^(fonttbl|colortbl|stylesheet|info|pict|listtext|pntext|fldinst|objdata|sp|xe|tc)$/;
/** Groups that are marked as optional but hold some of the document. */
const CONTENT = /^(footnote|shpinst|shptxt|annotation|do|dptxbxtext)$/;
/** A character or a stretch of them; or else a control word with its number, a brace or a control symbol. */
const TOKEN =
  /([^\\{}]+|\\'[\da-f]{2}|\\[\\{}~_]|\\u-?\d+ ?|\\(?:e[mn]dash|[lr](?:dbl)?quote|bullet)(?![a-z]) ?)|\\([a-z]+)(-?\d+)? ?|[{}]|\\./gis;
/** The rest of a group that holds no other. */
const FLAT_GROUP = /^[^{}]*\}/;
/** How Word writes a sign from its Insert menu: a field with no result. */
const SYMBOL_FIELD =
  /\{\\field\s*\{\\\*\\fldinst SYMBOL (\d{1,3}) \\\\f "(Symbol|Wingdings(?: 2)?)"[^{}]*\}\s*\{\\fldrslt[^{}]*\}\}/g;

interface Group {
  look: number;
  /** Its number in the file's table of fonts. */
  font?: string;
  isData: boolean;
  isFontTable?: boolean;
}

const fence = (code: number): string => `{\\uc0\\u${code - 0x10000} }`;

export function marked(bytes: Uint8Array): Uint8Array {
  const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1").replace(
    SYMBOL_FIELD,
    (_, code, font) => `{\\uc0\\u${symbolText(String.fromCharCode(Number(code)), font).charCodeAt(0)} }`,
  );
  const output: string[] = [];
  let copied = 0;
  function replace(start: number, end: number, text: string): void {
    output.push(source.slice(copied, start), text);
    copied = end;
  }

  const outer: Group[] = [];
  let group: Group = { look: 0, isData: false };
  /** The index in `FONTS` of each symbol font, by its number. */
  const symbolFonts = new Map<string | undefined, number>();
  let fenced = false;
  let optionalAt = -1;
  let author = "";
  const tokens = new RegExp(TOKEN);
  for (let match; (match = tokens.exec(source));) {
    const { 0: token, 1: text, 2: word = "", 3: number, index } = match;
    if (text) {
      const named = group.isFontTable && text.endsWith(";") ? FONTS.indexOf(text.slice(0, -1).trim()) : 0;
      if (named > 0 && group.font) symbolFonts.set(group.font, named);
      const font = symbolFonts.get(group.font);
      if (fenced || group.isData || group.look === 0 && !font || /^[\r\n]+$/.test(text)) continue;
      replace(index, index, fence(LOOK_BASE + group.look) + (font ? fence(FONT_BASE + font) : ""));
      fenced = true;
      continue;
    }
    if (fenced) replace(index, index, fence(LOOK_BASE) + (symbolFonts.has(group.font) ? fence(FONT_BASE) : ""));
    fenced = false;

    const optional = optionalAt >= 0 && optionalAt + 2 === index;
    const mark = SWITCHES.get(word);
    if (token === "{") {
      outer.push(group);
      group = { ...group };
    } else if (token === "}") group = outer.pop() ?? group;
    else if (token === "\\*") optionalAt = index;
    else if (word === "bin") tokens.lastIndex += Math.max(0, Number(number ?? 0));
    else if (word === "plain") group = { ...group, look: 0, font: undefined };
    else if (word === "f") group.font = number;
    else if (word === "nosupersub") group.look &= ~(RAISED | LOWERED);
    else if (mark) group.look = group.look & ~(mark >= RAISED ? RAISED | LOWERED : mark) | (number === "0" ? 0 : mark);
    else if (word === "annotation" || MARGIN.test(word) && !group.isData) {
      const label = word === "annotation" ? `comment:${author}` : word.slice(0, 6);
      replace(optional ? optionalAt : index, tokens.lastIndex, `\\footnote {\\plain ${label}${fence(LABEL_END)}}`);
      group.look = 0;
      author = "";
    } else if (word === "footnote") group.look = 0;
    else if (DATA.test(word) || optional && !CONTENT.test(word)) {
      group.isData = true;
      group.isFontTable ||= word === "fonttbl";
      const drawn = word === "listtext" && FLAT_GROUP.exec(source.slice(tokens.lastIndex, tokens.lastIndex + 1000));
      if (drawn) replace(index, index, `${fence(MARKER)}${drawn[0]}${fence(MARKER)}{`);
      if (word === "atnauthor") {
        author = /^[^{}]*/.exec(source.slice(tokens.lastIndex, tokens.lastIndex + 500))![0].replace(/\\+$/, "");
      }
    }
  }
  return Buffer.from(output.join("") + source.slice(copied), "latin1");
}
