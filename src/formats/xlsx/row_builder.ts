// A sheet's rows, put together from what is read of them.
import { invalidDocument } from "../../format/failures.ts";
import type { Attributes } from "../ooxml/xml.ts";
import { columnOf, MAX_COLUMN } from "../sheets/address.ts";
import type { Cell, Row } from "../sheets/model.ts";
import { asTyped, type SharedFormula, sharedFormula } from "./formulas.ts";

/** A cell whose `text` is still its value as the file writes it. */
export interface RawCell extends Cell {
  type: string | undefined;
  style: number;
  /** For a picture in the cell, the number of its metadata. */
  metadata: string | undefined;
}

export interface RawRow extends Row {
  cells: RawCell[];
}

/** A row or a cell that does not give its place is the one after the last. */
export class RowBuilder {
  /** Finished rows, for the caller to take. */
  rows: RawRow[] = [];
  /** The number of the last row that was finished, or that the caller skipped. */
  lastRow = 0;
  #row?: RawRow;
  #column = 0;
  readonly #shared = new Map<string, SharedFormula>();

  openRow(written: string | undefined, hidden: boolean): void {
    const number = written === undefined ? this.lastRow + 1 : Number(written);
    if (!Number.isInteger(number) || number <= this.lastRow || number >= 2 ** 32) {
      throw invalidDocument(`the row after row ${this.lastRow} is out of order`);
    }
    this.#row = { number, hidden, cells: [] };
    this.#column = 0;
  }

  nextCell(address: string | undefined): void {
    this.#column = address && columnOf(address) || this.#column + 1;
  }

  /** The current cell's formula, from the text and attributes of its element. */
  formula(written: string, { t, si = "", ref }: Attributes): string | undefined {
    const row = this.#row?.number ?? 0;
    if (written === "") return t === "shared" ? this.#shared.get(si)?.(row, this.#column) : undefined;
    const formula = asTyped(written);
    if (t === "shared") this.#shared.set(si, sharedFormula(formula, { row, column: this.#column }));
    return t === "array" && ref?.includes(":") ? `${formula}, filling ${ref}` : formula;
  }

  addCell(text: string, formula?: string, type?: string, style?: string, metadata?: string): void {
    const row = this.#row;
    if (!row || text === "" && formula === undefined) return;
    const column = this.#column;
    const count = row.cells.push({ column, text, formula, type, style: style ? Number(style) : 0, metadata });
    if (count > MAX_COLUMN || column > MAX_COLUMN) throw invalidDocument(`row ${row.number} has too many columns`);
  }

  /** Does nothing if no row is open. */
  closeRow(): void {
    if (!this.#row) return;
    if (this.#row.cells.length > 0) this.rows.push(this.#row);
    this.lastRow = this.#row.number;
    this.#row = undefined;
  }

  /** Forgets the open row, so that it can be read again. */
  dropRow(): void {
    this.#row = undefined;
  }
}
