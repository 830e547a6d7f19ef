// Nearly all rows are written in one plain form, which a pattern reads several times faster than an XML parser can.
import { Buffer } from "node:buffer";
import { type Attributes, unescapeXml } from "../ooxml/xml.ts";
import type { RowBuilder } from "./row_builder.ts";

const ROW = /\s*<row r="(\d+)"((?: [\w:]+="[^"<>]*")*) ?(\/?)>/y;
const FORMULA = String.raw`(<f(?: [\w:]+="[^"<>]*")*)(?: ?/>|>([^<]*)</f>)`;
const VALUE = String.raw`<v>([^<]*)</v>|<is><t(?: xml:space="preserve")?>([^<]*)</t></is>|<v ?/>`;
const CELL = new RegExp(
  String.raw`<c r="([A-Z]+)\d+"(?: t="(\w+)")?(?: s="(\d+)")?(?: t="(\w+)")?(?: ?/>|>(?:${FORMULA})?(?:${VALUE})?</c>)`,
  "y",
);
const ROW_END = "</row>";
const ATTRIBUTE = /([\w:]+)="([^"]*)"/g;
const HIDDEN = / hidden="(1|true)"/;
const NOT_PLAIN = /[&\x80-\xff]/;

export function decoded(text: string): string {
  return NOT_PLAIN.test(text) ? unescapeXml(Buffer.from(text, "latin1").toString()) : text;
}

/**
 * Gives the builder the rows at the start of `run`, which has one character for each byte, as far as they have the
 * usual form. Returns how many characters those took.
 */
export function readUsualRows(run: string, builder: RowBuilder): number {
  const isPlain = !NOT_PLAIN.test(run);
  /** The tags of formulas repeat down a column. */
  const formulaTags = new Map<string, Attributes>();
  function attributesOf(tag: string): Attributes {
    let attributes = formulaTags.get(tag);
    if (!attributes) {
      attributes = Object.fromEntries(Array.from(tag.matchAll(ATTRIBUTE), ([, name, value]) => [name, value]));
      formulaTags.set(tag, attributes);
    }
    return attributes;
  }

  let done = 0;
  for (let row; (ROW.lastIndex = done, row = ROW.exec(run));) {
    let at = ROW.lastIndex;
    builder.openRow(row[1], row[2] !== "" && HIDDEN.test(row[2]));
    if (row[3] === "") {
      for (let cell; (CELL.lastIndex = at, cell = CELL.exec(run)); at = CELL.lastIndex) {
        const value = cell[7] ?? cell[8] ?? "";
        builder.nextCell(cell[1]);
        const formula = cell[5] && builder.formula(decoded(cell[6] ?? ""), attributesOf(cell[5]));
        builder.addCell(isPlain ? value : decoded(value), formula, cell[2] ?? cell[4], cell[3], undefined);
      }
      if (!run.startsWith(ROW_END, at)) {
        builder.dropRow();
        break;
      }
      at += ROW_END.length;
    }
    builder.closeRow();
    done = at;
  }
  return done;
}
