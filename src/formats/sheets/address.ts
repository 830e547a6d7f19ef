// Cell addresses such as "B7". Rows and columns both count from 1.

export const MAX_COLUMN = 16_384;

export interface Address {
  row: number;
  column: number;
}

export interface Area {
  first: Address;
  last: Address;
}

export function columnName(column: number): string {
  let name = "";
  for (; column > 0; column = Math.floor((column - 1) / 26)) name = String.fromCharCode(65 + (column - 1) % 26) + name;
  return name;
}

/** The column that an address starts with, or 0 if it starts with no capital. */
export function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; at < 3; at++) {
    const letter = address.charCodeAt(at) - 64;
    if (!(letter >= 1 && letter <= 26)) break;
    column = column * 26 + letter;
  }
  return column;
}

/** Reads "B7" or "B7:D9". */
export function areaOf(text = ""): Area | undefined {
  const match = /^([A-Z]{1,3})([1-9]\d{0,8})(?::([A-Z]{1,3})([1-9]\d{0,8}))?$/.exec(text.replaceAll("$", ""));
  if (!match) return undefined;
  const first = { column: columnOf(match[1]), row: Number(match[2]) };
  return { first, last: match[3] ? { column: columnOf(match[3]), row: Number(match[4]) } : first };
}

export function areaName({ first, last }: Area): string {
  const [start, end] = [first, last].map(({ row, column }) => columnName(column) + row);
  return start === end ? start : `${start}:${end}`;
}

/** The least area that holds `area` and a row below it. */
export function widen(area: Area | null, { number, cells }: { number: number; cells: { column: number }[] }): Area {
  return {
    first: { row: area?.first.row ?? number, column: Math.min(area?.first.column ?? Infinity, cells[0].column) },
    last: { row: number, column: Math.max(area?.last.column ?? 0, cells.at(-1)!.column) },
  };
}
