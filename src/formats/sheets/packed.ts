// Workbooks that must be read whole. Their rows are held as JSON, which is small in memory and quick to post between
// threads, where millions of objects would be neither.
import { overLimit } from "../../format/failures.ts";
import { type Area, widen } from "./address.ts";
import { type Grid, type Mark, type Row, SAMPLE_ROWS, type Sheet, type Workbook } from "./model.ts";

const BATCH_CELLS = 2000;
/** About what a cell and a mark take in memory, apart from their text. */
const CELL_BYTES = 8;
const MARK_BYTES = 100;

type PackedRow = [number: number, hidden: boolean, cells: [column: number, text: string, formula?: string][]];

/** A picture is given by its path in the package. */
export type PackedMark = Omit<Mark, "picture"> & { path?: string };

export interface PackedSheet {
  name: string;
  hidden: boolean;
  isChart: boolean;
  extent: Area | null;
  hiddenColumns: Grid["hiddenColumns"];
  marks: PackedMark[];
  batches: { lastRow: number; json: string }[];
}

export interface PackedBook {
  sheets: PackedSheet[];
  names: Workbook["names"];
  bytes: number;
}

/** Takes sheets in order, and each one's rows in order. */
export class Packer {
  readonly #book: PackedBook = { sheets: [], names: [], bytes: 0 };
  readonly #maxHeldBytes: number;
  #rows: PackedRow[] = [];
  #cells = 0;

  constructor(maxHeldBytes: number) {
    this.#maxHeldBytes = maxHeldBytes;
  }

  startSheet(name: string, hidden: boolean): PackedSheet {
    this.#flush();
    const sheet = { name, hidden, isChart: false, extent: null, hiddenColumns: [], marks: [], batches: [] };
    this.#book.sheets.push(sheet);
    return sheet;
  }

  addRow(row: Row): void {
    if (row.cells.length === 0) return;
    const sheet = this.#book.sheets.at(-1)!;
    sheet.extent = widen(sheet.extent, row);
    const cells: PackedRow[2] = row.cells.map(({ column, text, formula }) =>
      formula ? [column, text, formula] : [column, text]
    );
    this.#rows.push([row.number, row.hidden, cells]);
    this.#cells += cells.length;
    // One long text may be in thousands of cells, so it is counted before it is copied.
    for (const { text, formula = "" } of row.cells) this.#count(text.length + formula.length + CELL_BYTES);
    if (this.#cells >= BATCH_CELLS) this.#flush();
  }

  addMark(mark: PackedMark): void {
    this.#book.sheets.at(-1)!.marks.push(mark);
    this.#count(mark.text.length + MARK_BYTES);
  }

  /** Refuses at once if so many more cells could not be held. */
  expect(cells: number): void {
    if (this.#book.bytes + cells * CELL_BYTES > this.#maxHeldBytes) throw overLimit("maxHeldBytes", this.#maxHeldBytes);
  }

  finish(names: Workbook["names"]): PackedBook {
    this.#flush();
    return { ...this.#book, names };
  }

  #count(bytes: number): void {
    this.#book.bytes += bytes;
    this.expect(0);
  }

  #flush(): void {
    if (this.#rows.length === 0) return;
    this.#book.sheets.at(-1)!.batches.push({ lastRow: this.#rows.at(-1)![0], json: JSON.stringify(this.#rows) });
    this.#rows = [];
    this.#cells = 0;
  }
}

/** `marksOf` gives a sheet's marks, with whatever must be fetched from the file. */
export function unpack(
  book: PackedBook,
  marksOf: (sheet: PackedSheet, index: number) => Mark[] | Promise<Mark[]>,
): Workbook {
  const sheets = book.sheets.map((sheet, index): Sheet => ({
    name: sheet.name,
    hidden: sheet.hidden,
    isChart: sheet.isChart,
    extent: () => Promise.resolve(sheet.extent),
    open: async () => ({
      hiddenColumns: sheet.hiddenColumns,
      frozenRows: 0,
      marks: await marksOf(sheet, index),
      rows: (from) => rowsOf(sheet, from),
    }),
  }));
  return { sheets, names: book.names };
}

function* rowsOf({ batches }: PackedSheet, from: number): Generator<Row[]> {
  let given = 0;
  for (const { lastRow, json } of batches) {
    if (given >= SAMPLE_ROWS && lastRow < from) continue;
    const rows: PackedRow[] = JSON.parse(json);
    given += rows.length;
    yield rows.map(([number, hidden, cells]) => ({
      number,
      hidden,
      cells: cells.map(([column, text, formula]) => ({ column, text, formula })),
    }));
  }
}
