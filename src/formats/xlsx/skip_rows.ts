// Drops runs of whole rows from a sheet's XML before it is parsed, since inflating is many times quicker than parsing.
import { Buffer } from "node:buffer";
import type { XmlSource } from "../ooxml/xml.ts";

const DATA_START = /<((?:[\w.-]+:)?)sheetData>/;
const ROW_NUMBER = /<(?:[\w.-]+:)?row\s(?:[^<>]*?\s)?r="(\d+)"/g;
const FORMULA_AREA_END = /\sref=["'][^"'<]*?(\d+)["']/g;
const VALUE_END = /[/:](?:v|is|f)>/;

/**
 * The source without the runs for which `canSkip` is true. A run is the XML of one or more whole rows, with one
 * character for each byte. Whatever cannot be cut safely is left for the parser.
 */
export function withoutRows(source: XmlSource, canSkip: (run: string) => boolean): XmlSource {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let prefix: string | undefined;
    /** What is yet to be passed on or dropped. */
    let text = "";
    /** Whether `text` starts between two rows. */
    let isAligned = false;
    let isDone = false;
    const take = (length: number): string => {
      const taken = text.slice(0, length);
      text = text.slice(length);
      return taken;
    };

    for await (const chunk of source.chunks) {
      if (isDone) {
        yield chunk;
        continue;
      }
      text += Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
      const start = prefix === undefined && DATA_START.exec(text);
      if (start) {
        prefix = start[1];
        isAligned = true;
        yield Buffer.from(take(start.index + start[0].length), "latin1");
      }
      // In a comment or CDATA, what looks like the end of a row may not be one.
      const isUnsafe = text.includes("![") || text.includes("!--");
      const dataEnd = text.indexOf(`</${prefix}sheetData`);
      const rowEnd = isUnsafe ? -1 : text.lastIndexOf(`</${prefix}row>`, dataEnd < 0 ? Infinity : dataEnd);
      if (rowEnd >= 0) {
        const run = take(rowEnd + `</${prefix}row>`.length);
        if (!isAligned || !canSkip(run)) yield Buffer.from(run, "latin1");
      }
      isAligned = rowEnd >= 0;
      isDone = isUnsafe || dataEnd >= 0;
      if (isDone || !isAligned) yield Buffer.from(take(Infinity), "latin1");
      await source.context.pace();
    }
    yield Buffer.from(text, "latin1");
  }
  return { ...source, chunks: chunks() };
}

/** The number of the first row at or after `position`, or `NaN` if it does not say. */
function rowNumberAt(run: string, position: number): number {
  ROW_NUMBER.lastIndex = position;
  return Number(ROW_NUMBER.exec(run)?.[1]);
}

export function lastRowOf(run: string): number {
  const endTag = run.slice(run.lastIndexOf("<"));
  return rowNumberAt(run, run.lastIndexOf(`<${endTag.slice(2, -1)} `));
}

/** Whether a formula that is written once in the run is shared with cells in `row` or below it. */
export function sharesFormulaWith(run: string, row: number): boolean {
  if (!run.includes("ref=")) return false;
  for (const [, last] of run.matchAll(FORMULA_AREA_END)) if (Number(last) >= row) return true;
  return false;
}

/** The numbers of the run's rows that have a value or a formula. */
export function filledRowsOf(run: string): number[] {
  return run.split(run.slice(run.lastIndexOf("<"))).filter((row) => VALUE_END.test(row)).map((row) =>
    rowNumberAt(row, 0)
  );
}
