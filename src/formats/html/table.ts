// An HTML table as rows whose cells stay under their headings.

/** A cell's text, and how many columns and rows it spans (`NaN` if it does not say). */
export interface Cell {
  lines: string[];
  columns: number;
  rows: number;
}

/** Spans past this column add no empty cells, so that a few bytes cannot ask for millions. */
const MAX_SPANNED_COLUMNS = 100;

const isFilled = (cell: Cell): boolean => cell.lines.length > 0;

/** The table's lines. One that only lays out a page, as most in mail do, gives its cells' lines in order. */
export function tableLines(rows: Cell[][], isLayout: boolean): string[] {
  if (rows.every((row) => row.filter(isFilled).length < 2)) return rows.flat().flatMap((cell) => cell.lines);
  if (isLayout) return rows.flatMap(layoutLines);
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  return rows.flatMap((row, index) => {
    const texts: string[] = [];
    for (const cell of row) {
      while (freeFrom[texts.length] > index) texts.push("");
      const start = texts.length;
      texts.push(cell.lines.filter(Boolean).join("<br>").replaceAll("|", "\\|"));
      const end = Math.min(start + (cell.columns || 1), MAX_SPANNED_COLUMNS);
      while (texts.length < end) texts.push("");
      for (let column = start; column < end; column++) freeFrom[column] = index + cell.rows;
    }
    return row.some(isFilled) ? [`| ${texts.join(" | ")} |`] : [];
  });
}

/** Short cells that sit side by side, such as an item and its price, stay on one line. */
function layoutLines(row: Cell[]): string[] {
  const lines = row.flatMap((cell) => cell.lines);
  return lines.length > 1 && row.every((cell) => cell.lines.length < 2) ? [lines.join(" | ")] : lines;
}
