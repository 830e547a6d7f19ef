// One sheet of a package, opened no further than is asked.
import { type Package, related } from "../ooxml/package.ts";
import { type Area, widen } from "../sheets/address.ts";
import type { Grid, Sheet } from "../sheets/model.ts";
import { commentMarks } from "./comments.ts";
import { drawingMarks } from "./drawings.ts";
import { Layout } from "./layout.ts";
import { displayed, rawRows, type Tables } from "./rows.ts";
import { filledRowsOf, ROWS, withRunsTaken } from "./runs.ts";

/** Up to this much XML, a sheet's size is measured. Above it, the file's own word is taken. */
const MEASURED_BYTES = 64 * 1024;
/** Up to this much, an extra pass before the first row is shown goes unnoticed. */
const SMALL_BYTES = 4 * 1024 * 1024;
/** A row may have values that all turn out to show nothing, so a tail starts this many rows early. */
const SPARE_ROWS = 1000;
const LAST_ROW = 1_048_576;
/** Several times what a cell takes on average, even with a formula. */
const MOST_CELL_BYTES = 512;
const UNSHOWN_TYPE = /^(oleObject|package|ctrlProp|control)$/;

/** What a sheet needs of its workbook. */
export interface Book {
  parts: Package;
  peoplePath: string | undefined;
  tables(): Promise<Tables>;
}

export function sheetAt(path: string, book: Book): Pick<Sheet, "extent" | "startOfLast" | "open"> {
  let extent: ReturnType<Sheet["extent"]> | undefined;
  let head: Promise<Layout> | undefined;
  const headOf = (): Promise<Layout> =>
    head ??= new Layout(new Map(), book.parts.context.limits.maxEntries).read(book.parts.xml(path), false);
  return {
    extent: () => extent ??= extentOf(path, book.parts, headOf),
    startOfLast: (count) => startOfLast(path, book.parts, count),
    open: () => gridOf(path, book, headOf),
  };
}

async function extentOf(path: string, parts: Package, head: () => Promise<Layout>): Promise<Area | null | undefined> {
  const size = parts.sizeOf(path) ?? 0;
  if (size > MEASURED_BYTES) {
    const { dimension } = await head();
    if (dimension && isCredible(dimension, size)) return dimension;
    if (size > SMALL_BYTES) return undefined;
  }
  let extent: Area | null = null;
  for await (const rows of rawRows(parts.xml(path))) for (const row of rows) extent = widen(extent, row);
  return extent;
}

/** A heuristic. Writers that stream claim one cell or their template's few, and formatting a column claims every row. */
function isCredible({ first, last }: Area, xmlBytes: number): boolean {
  const cells = (last.row - first.row + 1) * (last.column - first.column + 1);
  return last.row > first.row && last.row < LAST_ROW && cells * MOST_CELL_BYTES >= xmlBytes;
}

async function startOfLast(path: string, parts: Package, count: number): Promise<number> {
  let last: number[] = [];
  const { chunks } = withRunsTaken(parts.xml(path), ROWS, (run) => {
    last = last.concat(filledRowsOf(run)).slice(-count - SPARE_ROWS);
    return run.length;
  });
  for await (const _ of chunks) await parts.context.pace();
  return last.length === count + SPARE_ROWS && last[0] || 1;
}

async function gridOf(
  path: string,
  { parts, peoplePath, tables }: Book,
  head: () => Promise<Layout>,
): Promise<Grid> {
  const relationships = await parts.relationships(path);
  const types = [...relationships.values()].map(({ type }) => type);
  if (types.some((type) => UNSHOWN_TYPE.test(type))) {
    parts.context.note("It has embedded files or form controls, such as tick boxes, which are not shown.");
  }
  const whole = new Layout(relationships, parts.context.limits.maxEntries);
  // Merges and links are stored behind the rows. To fetch them first is worth a pass if it is short or there are links.
  const looksAhead = (parts.sizeOf(path) ?? 0) <= SMALL_BYTES ||
    types.includes("hyperlink");
  const { hiddenColumns, frozenRows, marks } = await (looksAhead ? whole.read(parts.xml(path), true) : head());
  const late = looksAhead ? undefined : whole;
  return {
    hiddenColumns,
    frozenRows,
    marks: marks.concat(
      await commentMarks(parts, relationships, peoplePath),
      await drawingMarks(parts, related(relationships, "drawing")),
    ),
    async *rows(from) {
      for await (const rows of rawRows(parts.xml(path), from, late?.open.bind(late))) {
        yield await displayed(rows, await tables(), parts.context);
      }
    },
    lateMarks: late && (() => late.marks),
  };
}
