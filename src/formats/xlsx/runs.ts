// Cuts a long list in XML, such as a sheet's rows, into runs of whole items that can be skipped or read without the
// parser. A run has one character for each byte.
import { Buffer } from "node:buffer";
import type { XmlSource } from "../ooxml/xml.ts";

/** The names of a list's element and of its items. */
export type List = readonly [list: string, item: string];

export const ROWS: List = ["sheetData", "row"];
export const STRINGS: List = ["sst", "si"];

const STEP = 64 * 1024;
/** Of an unfinished item, so that no tag is split and the parser never gets the item's end in scraps. */
const KEPT_BACK = 1024;
/** Stands for a run that was taken, so that the parser still pauses there. */
const SPACE = Uint8Array.of(32);
const ROW_NUMBER = /<(?:[\w.-]+:)?row\s(?:[^<>]*?\s)?r="(\d+)"/g;
const FORMULA_AREA_END = /\sref=["'][^"'<]*?(\d+)["']/g;
const VALUE_END = /[/:](?:v|is|f)>/;

/**
 * The source without what `take` takes: it is offered each run, and returns how many characters of it, in whole items.
 * Whatever cannot be cut safely is left for the parser, which has yet to see the end tag of the last item left to it.
 */
export function withRunsTaken(source: XmlSource, [list, item]: List, take: (run: string) => number): XmlSource {
  const listStart = new RegExp(`<((?:[\\w.-]{1,40}:)?)${list}(?: [^<>]*[^/<>])?>`);
  let prefix: string | undefined;
  /** What is yet to be passed on or taken. */
  let text = "";
  /** Whether `text` starts between two items. */
  let isAligned = false;
  let isDone = false;

  function shift(length: number): string {
    const start = text.slice(0, length);
    text = text.slice(length);
    return start;
  }

  function* step(): Generator<string> {
    const start = prefix === undefined && listStart.exec(text);
    if (start) {
      prefix = start[1];
      isAligned = true;
      yield shift(start.index + start[0].length);
    }
    // In a comment or CDATA, what looks like the end of an item may not be one.
    const isUnsafe = text.includes("![") || text.includes("!--");
    const listEnd = text.indexOf(`${list}>`);
    const endTag = `</${prefix}${item}>`;
    const itemEnd = isUnsafe ? -1 : text.lastIndexOf(endTag, listEnd < 0 ? Infinity : listEnd);
    if (itemEnd >= 0) {
      const run = shift(itemEnd + endTag.length);
      yield isAligned ? run.slice(take(run)) : run;
    }
    isAligned = itemEnd >= 0;
    isDone = isUnsafe || listEnd >= 0;
    const passed = isDone ? text.length : isAligned ? 0 : text.length - KEPT_BACK;
    if (passed > 0) yield shift(passed);
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source.chunks) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      let at = 0;
      for (; at < bytes.length && !isDone; at += STEP) {
        text += bytes.toString("latin1", at, Math.min(bytes.length, at + STEP));
        for (const left of step()) yield left ? Buffer.from(left, "latin1") : SPACE;
      }
      if (at < bytes.length) yield bytes.subarray(at);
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
