// A formula that is filled across a range is written once, and moves with each cell that shares it.
import { type Address, columnName, columnOf, MAX_COLUMN } from "../sheets/address.ts";

/** Text in quotes or brackets holds no references. Other words are runs of what names and references are made of. */
const WORDS = /("[^"]*"|'[^']*'|\[[^\][]*\]|[\p{L}\p{N}_.$]+(?::[\p{L}\p{N}_.$]+)?[(!]?)/u;
const CELL = /^(\$?)([A-Z]{1,3})(\$?)(\d+)$/;
const WHOLE_LINES = /^(\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)$/;
const LINE = /^(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?$/;

/** Gives the formula as it stands in a cell. */
export type SharedFormula = (row: number, column: number) => string;

/** Newer functions are stored with a prefix that Excel does not show. */
export function asTyped(formula: string): string {
  return formula.includes("_xl") ? formula.replace(/\b_xl(?:fn|ws|pm)\./g, "") : formula;
}

function reference([, fixedColumn, letters, fixedRow, digits]: string[], origin: Address): SharedFormula {
  const [across, down] = [columnOf(letters ?? "") - origin.column, Number(digits) - origin.row];
  return (row, column) =>
    (letters === undefined ? "" : fixedColumn ? `$${letters}` : columnName(column + across)) +
    (digits === undefined ? "" : fixedRow ? `$${digits}` : row + down);
}

export function sharedFormula(formula: string, origin: Address): SharedFormula {
  const parts = formula.split(WORDS).flatMap((word) => {
    const pattern = WHOLE_LINES.test(word) ? LINE : CELL;
    return (/^["'[]/.test(word) ? [word] : word.split(/(:)/)).map((end) => {
      const match = pattern.exec(end);
      return match && columnOf(match[2] ?? "") <= MAX_COLUMN ? reference(match, origin) : end;
    });
  }).filter(Boolean);
  return (row, column) => {
    let text = "";
    for (const part of parts) text += typeof part === "string" ? part : part(row, column);
    return text;
  };
}
