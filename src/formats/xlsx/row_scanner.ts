// A sheet's rows, from the parser's events. Every cell of every sheet passes through here, so it builds no tree.
import { invalidDocument, overLimit } from "../../format/failures.ts";
import { isOn } from "../ooxml/tree.ts";
import type { Attributes, XmlHandler } from "../ooxml/xml.ts";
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

export class RowScanner implements XmlHandler {
  /** Finished rows, for the caller to take. */
  rows: RawRow[] = [];
  /** The number of the last row that was opened, or that the caller skipped. */
  lastRow = 0;

  #row?: RawRow;
  #rowLength = 0;
  #column = 0;
  #cell?: Attributes;
  #value = "";
  #formula?: Attributes;
  #formulaText = "";
  #collecting?: "value" | "formula";
  #inPhonetic = false;
  readonly #shared = new Map<string, SharedFormula>();
  readonly #maxHeldBytes: number;
  readonly #other?: XmlHandler["open"];

  /** `other` is told of each element outside the rows. */
  constructor(maxHeldBytes: number, other?: XmlHandler["open"]) {
    this.#maxHeldBytes = maxHeldBytes;
    this.#other = other;
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "x:c") {
      this.#cell = attributes();
      this.#value = this.#formulaText = "";
      this.#formula = undefined;
    } else if (name === "x:v" || name === "x:t") {
      if (!this.#inPhonetic) this.#collecting = "value";
    } else if (name === "x:f") {
      this.#formula = attributes();
      this.#collecting = "formula";
    } else if (name === "x:row") this.#openRow(attributes());
    else if (name === "x:is") this.#value = "";
    else if (name === "x:rPh") this.#inPhonetic = true;
    else this.#other?.(name, attributes);
  }

  text(text: string): void {
    if (this.#collecting === undefined) return;
    if (this.#collecting === "value") this.#value += text;
    else this.#formulaText += text;
    if ((this.#rowLength += text.length) > this.#maxHeldBytes) throw overLimit("maxHeldBytes", this.#maxHeldBytes);
  }

  close(name: string): void {
    if (this.#collecting !== undefined) this.#collecting = undefined;
    else if (name === "x:c") this.#closeCell();
    else if (name === "x:rPh") this.#inPhonetic = false;
    else if (name === "x:row") {
      if (this.#row?.cells.length) this.rows.push(this.#row);
      this.#row = undefined;
    }
  }

  #openRow({ r, hidden }: Attributes): void {
    const number = r === undefined ? this.lastRow + 1 : Number(r);
    if (!Number.isInteger(number) || number <= this.lastRow || number >= 2 ** 32) {
      throw invalidDocument(`the row after row ${this.lastRow} is out of order`);
    }
    this.#row = { number, hidden: isOn(hidden), cells: [] };
    this.lastRow = number;
    this.#column = this.#rowLength = 0;
  }

  #closeCell(): void {
    const row = this.#row;
    if (!row) return;
    const { r, t, s, vm } = this.#cell!;
    const column = this.#column = r && columnOf(r) || this.#column + 1;
    const formula = this.#formula && this.#formulaAt(row.number, column, this.#formula);
    if (this.#value === "" && formula === undefined) return;
    const count = row.cells.push({
      column,
      text: this.#value,
      formula,
      type: t,
      style: s ? Number(s) : 0,
      metadata: vm,
    });
    if (Math.max(count, column) > MAX_COLUMN) throw invalidDocument(`row ${row.number} has too many columns`);
  }

  #formulaAt(row: number, column: number, { t, si = "", ref }: Attributes): string | undefined {
    const formula = asTyped(this.#formulaText);
    if (formula === "") return t === "shared" ? this.#shared.get(si)?.(row, column) : undefined;
    if (t === "shared") this.#shared.set(si, sharedFormula(formula, { row, column }));
    return t === "array" && ref?.includes(":") ? `${formula}, filling ${ref}` : formula;
  }
}
