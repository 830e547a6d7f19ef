import { append, type Block } from "./blocks.ts";

/** A cell's content, or the side on which lies the cell that it is merged with. */
export type Cell = Block[] | "left" | "above";

const MERGED = { left: "←", above: "↑" };
const MERGED_NOTE =
  `In a table, ${MERGED.left} and ${MERGED.above} mark a cell merged with the one to its left or above.`;

/** Writes one table a row at a time, so that a long one streams. */
export class Table {
  readonly #note: (sentence: string) => void;
  #started = false;

  constructor(context: { note(sentence: string): void }) {
    this.#note = (sentence) => context.note(sentence);
  }

  /** The row's line, then the pictures and notes of its cells. */
  row(cells: Cell[]): Block[] {
    if (cells.length === 0) return [];
    // A lone cell is a frame round its content.
    if (cells.length === 1 && !this.#started) return typeof cells[0] === "string" ? [] : cells[0];

    const attached: Block[] = [];
    const texts = cells.map((cell) => {
      if (typeof cell === "string") return MERGED[cell];
      append(attached, cell.filter((block) => typeof block !== "string"));
      return cell.filter((block) => typeof block === "string").join("<br>");
    });
    if (cells.some((cell) => typeof cell === "string")) this.#note(MERGED_NOTE);
    const lines = this.#started ? [tableLine(texts)] : tableHead(texts);
    this.#started = true;
    return [...lines, ...attached];
  }
}

export function tableLine(cells: string[]): string {
  // A nested table's pipes are escaped once, however deep it lies.
  return `|${
    cells.map((cell) => cell ? ` ${cell.includes("|") ? cell.replace(/\\?\|/g, "\\|") : cell} ` : " ").join("|")
  }|`;
}

export function tableHead(cells: string[]): string[] {
  return [tableLine(cells), `|${"-|".repeat(cells.length)}`];
}
