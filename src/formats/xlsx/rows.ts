// A sheet's rows with their values as displayed.
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { isOn } from "../ooxml/tree.ts";
import { scanXml, type XmlHandler, type XmlSource } from "../ooxml/xml.ts";
import { type Row, SAMPLE_ROWS } from "../sheets/model.ts";
import type { StoredPicture } from "../sheets/pictures.ts";
import { NOT_CALCULATED } from "../sheets/values.ts";
import { type RawCell, type RawRow, RowBuilder } from "./row_builder.ts";
import { rowScanner } from "./row_scanner.ts";
import { lastRowOf, ROWS, sharesFormulaWith, withRunsTaken } from "./runs.ts";
import { type SharedStrings, unescapeText } from "./strings.ts";
import type { Styles } from "./styles.ts";
import { readUsualRows } from "./usual_rows.ts";

/** What the sheets of a workbook share. */
export interface Tables {
  strings: SharedStrings;
  styles: Styles;
  pictures: Map<string, StoredPicture>;
  /** The serial number of 1 January 1970. */
  unixEpoch: number;
  /** The file asks to be calculated when it is opened. Some writers then store 0 for every formula. */
  awaitsCalculation: boolean;
}

const DAY_MS = 86_400_000;
const PLACEHOLDER = "The file asks to be calculated when opened, so a 0 before a formula may be only a placeholder.";

/** Batches of rows. Past the sample, those before `from` are mostly not even parsed. */
export async function* rawRows(source: XmlSource, from = 1, other?: XmlHandler["open"]): AsyncGenerator<RawRow[]> {
  const builder = new RowBuilder();
  let given = 0;
  function take(run: string): number {
    builder.closeRow();
    const last = given >= SAMPLE_ROWS && builder.lastRow < from ? lastRowOf(run) : NaN;
    if (!(last < from) || sharesFormulaWith(run, from)) return readUsualRows(run, builder);
    builder.lastRow = last;
    return run.length;
  }
  const scanner = rowScanner(builder, source.context.limits.maxHeldBytes, other);
  for await (const _ of scanXml(withRunsTaken(source, ROWS, take), scanner)) {
    const { rows } = builder;
    builder.rows = [];
    given += rows.length;
    if (rows.length > 0) yield rows;
  }
}

/** Turns the values of `rows` into text, in place, and drops the cells and rows that show nothing. */
export async function displayed(rows: RawRow[], tables: Tables, { note, limits }: FileContext): Promise<Row[]> {
  let highest = -1;
  for (const { cells } of rows) {
    for (const { type, text } of cells) if (type === "s" && text !== "") highest = Math.max(highest, stringIndex(text));
  }
  await tables.strings.reach(highest);
  for (const row of rows) {
    let hasBlank = false;
    let length = 0;
    for (const cell of row.cells) {
      const picture = cell.metadata && tables.pictures.get(cell.metadata);
      if (picture) {
        (row.marks ??= []).push({ row: row.number, column: cell.column, kind: "picture", ...picture });
        cell.text = "";
        continue;
      }
      if (tables.awaitsCalculation && cell.formula && cell.text === "0") note(PLACEHOLDER);
      if (cell.text !== "") cell.text = valueText(cell, tables);
      else if (cell.type !== "str") note(NOT_CALCULATED);
      hasBlank ||= cell.text === "";
      length += cell.text.length + (cell.formula?.length ?? 0);
    }
    // One long string or formula may be shared by every cell of the row.
    if (length > limits.maxHeldBytes) throw overLimit("maxHeldBytes", limits.maxHeldBytes);
    if (hasBlank) row.cells = row.cells.filter(({ text, formula }) => text !== "" || formula !== undefined);
  }
  return rows.filter(({ cells }) => cells.length > 0);
}

function stringIndex(text: string): number {
  const index = Number(text);
  if (!Number.isInteger(index) || index < 0) throw invalidDocument("a cell's text is missing");
  return index;
}

function valueText({ text, type, style }: RawCell, { strings, styles, unixEpoch }: Tables): string {
  const display = styles(style);
  switch (type) {
    case "s":
      return display(strings.get(Number(text)));
    case "str":
    case "inlineStr":
      return display(unescapeText(text));
    case "b":
      return isOn(text) ? "TRUE" : "FALSE";
    case "e":
      return text;
    case "d": {
      // Strict files write a date as ISO 8601, in no time zone.
      const time = /^\d{4}-/.test(text) ? Date.parse(text.replace(/(T[\d:.]+)$/, "$1Z")) : NaN;
      return Number.isNaN(time) || style === 0 ? text : display(time / DAY_MS + unixEpoch);
    }
    default: {
      const value = Number(text);
      return Number.isFinite(value) ? display(value) : text;
    }
  }
}
