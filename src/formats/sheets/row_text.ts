// One row as one line. Cells are set apart by " | ", and each is in the column after the one before it unless it
// starts with its own letter, as in "F: 12". So a gap costs one label however wide it is.
import { columnName } from "./address.ts";
import type { Cell, Mark, Row } from "./model.ts";

/** Every tenth column is labelled too, so that nobody has to count far along a wide row. */
const LABEL_EVERY = 10;
const LOOKS_LABELLED = /^[A-Z]{1,3}: /;
const NEEDS_CARE = /[|\r]|^[A-Z]{1,3}: /;

export function markText({ kind, text, author }: Mark): string {
  return `${kind}${author ? ` by ${author}` : ""}${text && `: ${text}`}`;
}

/** Stands for a value that its format draws as nothing. */
export const hiddenValue = (value: string): string => `[hidden: ${value}]`;

function cellText({ text, formula }: Cell): string {
  if (formula === undefined) return text;
  return text ? `${text} [=${formula}]` : `[=${formula}]`;
}

export function rowText({ cells, hidden }: Row): string {
  let line = hidden ? "[hidden row] " : "";
  let previous = 0;
  for (const cell of cells) {
    const { column } = cell;
    let text = cellText(cell);
    let labelled = column !== previous + 1 || previous > 0 && previous % LABEL_EVERY === 0;
    if (NEEDS_CARE.test(text)) {
      labelled ||= LOOKS_LABELLED.test(text);
      text = text.replaceAll("|", "\\|").replace(/\r\n?/g, "\n");
    }
    if (previous > 0) line += " | ";
    line += labelled ? `${columnName(column)}: ${text}` : text;
    previous = column;
  }
  return line;
}

/** The row with each mark in brackets after its cell's value. */
export function withMarks(row: Row, marks: Mark[]): Row {
  const cells = new Map(row.cells.map((cell) => [cell.column, cell]));
  for (const mark of marks) {
    const cell = cells.get(mark.column);
    if (mark.kind === "merged" && !cell || mark.kind === "link" && mark.text === cell?.text) continue;
    const text = `${cell ? `${cellText(cell)} ` : ""}[${markText(mark)}]`.trimStart();
    cells.set(mark.column, { column: mark.column, text, formula: undefined });
  }
  return { ...row, cells: [...cells.values()].sort((a, b) => a.column - b.column) };
}
