// Writes a table as rows that line up, with no more padding than that takes.
import type { Cell } from "./columns.ts";
import { isWide, runOn } from "./prose_columns.ts";
import { isMostlyRightToLeft, spelled } from "./spelling.ts";

interface Entry {
  text: string;
  column: number;
  spans: boolean;
}

const GAP = 2;
/** A longer cell pushes the rest of its own row along, and widens no other. */
const MAX_WIDTH = 60;
/** In a table with more columns, a model cannot tell by spaces alone how many cells were skipped. */
export const MAX_UNMARKED_COLUMNS = 4;
const EMPTY_CELL = "·";
const DOUBLE_WIDTH = /[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/g;

const widthOf = (text: string): number => text.length + (text.match(DOUBLE_WIDTH)?.length ?? 0);

function entriesOf(cells: Cell[], count: number, isMirrored: boolean): Entry[] {
  const entries: Entry[] = [];
  for (const { run, column: index, spans } of isMirrored ? cells.toReversed() : cells) {
    const [column, last] = [isMirrored ? count - 1 - index : index, entries.at(-1)];
    if (last?.column === column) last.text += ` ${spelled(run)}`;
    else entries.push({ text: spelled(run), column, spans });
  }
  return entries;
}

/** A row that is mostly empty is a heading or the rest of a wrapped cell, and is left as it is. */
function withEmptyCells(entries: Entry[], count: number): Entry[] {
  if (count <= MAX_UNMARKED_COLUMNS || entries.length < count / 2 || entries.some(({ spans }) => spans)) return entries;
  return Array.from(
    { length: entries.at(-1)!.column + 1 },
    (_, column) => entries.find((entry) => entry.column === column) ?? { text: EMPTY_CELL, column, spans: false },
  );
}

function startsOf(rows: Entry[][], count: number): number[] {
  const widths: number[] = Array(count).fill(0);
  for (const entries of rows) {
    entries.forEach(({ text, column, spans }, index) => {
      const hasRoom = spans && entries[index + 1]?.column !== column + 1;
      const width = widthOf(text);
      if (!hasRoom && width <= MAX_WIDTH) widths[column] = Math.max(widths[column], width + GAP);
    });
  }
  let start = 0;
  return widths.map((width) => (start += width) - width);
}

/** Some files hold columns of prose line by line across the page, which looks like a table. */
function asProse(table: Cell[][], count: number): string[] | undefined {
  const cells = table.flat();
  const columns = Array.from({ length: count }, (_, index) => cells.filter(({ column }) => column === index));
  const isProse = (column: Cell[]): boolean =>
    column.length >= 3 && column.filter(({ run }) => isWide(run)).length >= 0.7 * column.length &&
    runOn(column.map(({ run }) => run.words[0].text));
  if (!columns.every(isProse)) return undefined;
  if (isMostlyRightToLeft(cells.flatMap(({ run }) => run.words))) columns.reverse();
  return columns.flat().map(({ run }) => spelled(run));
}

export function tableLines(table: Cell[][]): string[] {
  const count = table.reduce((most, cells) => Math.max(most, cells.at(-1)!.column), 0) + 1;
  const prose = asProse(table, count);
  if (prose) return prose;
  const isMirrored = isMostlyRightToLeft(table.flat().flatMap(({ run }) => run.words));
  const rows = table.map((cells) => withEmptyCells(entriesOf(cells, count, isMirrored), count));
  const starts = startsOf(rows, count);
  return rows.map((entries) => {
    let [line, width] = ["", 0];
    for (const { text, column } of entries) {
      const padding = Math.max(line ? GAP : 0, starts[column] - width);
      line += " ".repeat(padding) + text;
      width += padding + widthOf(text);
    }
    return line;
  });
}
