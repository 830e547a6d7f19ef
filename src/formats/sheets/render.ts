// A workbook as pieces: the list of its sheets, then each in turn.
import { plain, quote } from "../../base/quote.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { partNotFound } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { columnName } from "./address.ts";
import { columnsLine, headerRow, sheetTitle, sizeText } from "./heading.ts";
import { type Grid, type Mark, type Row, SAMPLE_ROWS, type Sheet, type Workbook } from "./model.ts";
import { markText, rowText, withMarks } from "./row_text.ts";

/** Names that Excel makes for itself, such as the area to print. */
const UNTYPED_NAME = /^(_xl|_FilterDatabase|Print_)/;

export async function* workbookPieces({ sheets, names }: Workbook, options: ConvertOptions): AsyncGenerator<Piece> {
  const { part, intent, from, tail } = options;
  const chosen = part === undefined ? sheets : sheets.filter(({ name }) => name === part);
  if (part !== undefined && chosen.length === 0) throw partNotFound(part, sheets.map(({ name }) => name));
  const isWhole = part === undefined && tail === undefined && (intent === "overview" || intent === "range");
  if (isWhole && sheets.length > 1 && !from) {
    for (const sheet of sheets) yield { aside: `${sheetTitle(sheet)}: ${sizeText(sheet, await sheet.extent())}` };
  }
  const start = Math.max(0, chosen.findIndex(({ name }) => name === from?.part));
  for (const sheet of chosen.slice(start)) {
    let firstRow = sheet === chosen[start] && from ? from.row : 1;
    if (tail !== undefined) firstRow = await sheet.startOfLast?.(tail) ?? 1;
    yield* sheetPieces(sheet, firstRow, options);
  }
  if (!isWhole || intent !== "overview") return;
  for (const { name, formula, sheet } of names) {
    if (!UNTYPED_NAME.test(name) && !formula.includes("#REF!")) {
      const scope = sheet ? ` in sheet ${quote(sheet, 200)}` : "";
      yield { aside: `Name ${quote(name, 255)}${scope} = ${plain(formula, 500)}` };
    }
  }
}

async function* sheetPieces(sheet: Sheet, firstRow: number, options: ConvertOptions): AsyncGenerator<Piece> {
  const extent = await sheet.extent();
  const heading = { section: `${sheetTitle(sheet)}: ${sizeText(sheet, extent)}`, part: sheet.name };
  if (options.intent === "outline") return yield { ...heading, rows: extent?.last.row };

  const grid = await sheet.open();
  const marks = new Marks(grid.marks);
  const lastRow = extent
    ? grid.marks.reduce((last, { row, kind }) => kind === "merged" ? last : Math.max(last, row), extent.last.row)
    : undefined;
  let reached = 0;
  let isFirst = true;
  for await (const rows of sampleFirst(grid, firstRow)) {
    if (isFirst) {
      const sample = rows.slice(0, SAMPLE_ROWS);
      if (grid.lateMarks) options.note("In a sheet this large, any merged cells are listed after the last row.");
      yield { ...heading, rows: lastRow, columns: columnsLine(extent, sample, grid), header: headerRow(sample, grid) };
      isFirst = false;
    }
    for (const row of rows) {
      if (row.marks || marks.nextRow <= row.number) yield* marks.upTo(row, firstRow);
      else if (row.number >= firstRow) yield { row: row.number, text: rowText(row) };
    }
    reached = rows.at(-1)?.number ?? reached;
    await options.pace();
  }
  if (extent === undefined && reached < firstRow) {
    // The offset is past the end, and the last row is how the core learns where that is.
    let last: Row | undefined;
    for await (const rows of grid.rows(await sheet.startOfLast?.(1) ?? 1)) last = rows.at(-1) ?? last;
    if (last) yield { row: last.number, text: rowText(last) };
  }
  yield* marks.upTo({ number: Number.MAX_SAFE_INTEGER, hidden: false, cells: [] }, firstRow);
  for (const mark of grid.lateMarks?.() ?? []) {
    yield { aside: `${columnName(mark.column)}${mark.row} ${plain(markText(mark), 2000)}` };
  }
}

/** The grid's batches, of which the first holds the whole sample. There is always a first. */
async function* sampleFirst(grid: Grid, firstRow: number): AsyncGenerator<Row[]> {
  let gathered: Row[] | undefined = [];
  for await (const rows of grid.rows(firstRow)) {
    if (!gathered) yield rows;
    else if ((gathered = gathered.concat(rows) as Row[]).length >= SAMPLE_ROWS) {
      yield gathered;
      gathered = undefined;
    }
  }
  if (gathered) yield gathered;
}

/** A sheet's marks, handed out row by row. */
class Marks {
  /** Those yet to be shown, with the next at the end. */
  readonly #waiting: Mark[];

  constructor(marks: Mark[]) {
    this.#waiting = marks.toSorted((a, b) => a.row - b.row).reverse();
  }

  get nextRow(): number {
    return this.#waiting.at(-1)?.row ?? Infinity;
  }

  /** The rows before `last` that have marks but no cells, then `last` itself. Those before `firstRow` are dropped. */
  *upTo(last: Row, firstRow: number): Generator<Piece> {
    for (let number = 0; number < last.number;) {
      number = Math.min(this.nextRow, last.number);
      const marks = number === last.number && last.marks || [];
      while (this.nextRow === number) marks.push(this.#waiting.pop()!);
      if (number < firstRow) continue;
      const row = withMarks(number === last.number ? last : { number, hidden: false, cells: [] }, marks);
      if (row.cells.length > 0) yield { row: number, text: rowText(row) };
      for (const { picture } of marks) if (picture) yield { picture };
    }
  }
}
