// What is repeated at the top of each page of a sheet.
import { count, quote } from "../../base/quote.ts";
import type { RowPiece } from "../../format/pieces.ts";
import { type Area, areaName, columnName } from "./address.ts";
import type { Grid, Row, Sheet } from "./model.ts";
import { rowText } from "./row_text.ts";

/** Past this many columns the letters are given as a range, and the labels in each row do the rest. */
const MAX_LISTED_COLUMNS = 40;
const MAX_HEADER_LENGTH = 2000;
const MAX_HIDDEN_RUNS = 100;

export function sheetTitle({ name, hidden }: Sheet): string {
  return `Sheet ${quote(name, 200)}${hidden ? ", hidden" : ""}`;
}

export function sizeText({ isChart }: Sheet, extent: Area | null | undefined): string {
  if (isChart) return "a chart";
  if (!extent) return extent === null ? "no values" : "large, of a size that the file does not state";
  const { first, last } = extent;
  return `${count(last.row - first.row + 1, "row")}, ${areaName(extent)}`;
}

export function columnsLine(
  extent: Area | null | undefined,
  sample: Row[],
  { hiddenColumns }: Grid,
): string | undefined {
  if (sample.length === 0) return undefined;
  const first = Math.min(extent?.first.column ?? Infinity, ...sample.map(({ cells }) => cells[0].column));
  const last = Math.max(extent?.last.column ?? 0, ...sample.map(({ cells }) => cells.at(-1)!.column));
  const run = (from: number, to: number): string => columnName(from) + (to > from ? `-${columnName(to)}` : "");
  if (last - first >= MAX_LISTED_COLUMNS) {
    const hidden = hiddenColumns.filter(([from]) => from <= last).map(([from, to]) => run(from, Math.min(to, last)));
    const more = hidden.length > MAX_HIDDEN_RUNS ? " and more" : "";
    return run(first, last) +
      (hidden.length > 0 ? ` (hidden: ${hidden.slice(0, MAX_HIDDEN_RUNS).join(", ")}${more})` : "");
  }
  const letters: string[] = [];
  for (let column = first; column <= last; column++) {
    const isHidden = hiddenColumns.some(([from, to]) => column >= from && column <= to);
    letters.push(columnName(column) + (isHidden ? " (hidden)" : ""));
  }
  return letters.join(" | ");
}

/**
 * A heuristic. Titles above a table are narrow, so the header is among the rows that are most of the table's width:
 * the last such that is frozen, or else the first, if it has a word in it.
 */
export function headerRow(sample: Row[], { frozenRows }: Grid): RowPiece | undefined {
  const usual = sample.map(({ cells }) => cells.length).sort((a, b) => a - b)[Math.floor(sample.length * 0.6)];
  const wide = sample.filter(({ cells }) => cells.length > usual * 0.6);
  const row = wide.findLast(({ number }) => number <= frozenRows) ?? wide[0];
  if (!row?.cells.some(({ text }) => /\p{L}/u.test(text))) return undefined;
  const text = rowText(row);
  return {
    row: row.number,
    text: text.length > MAX_HEADER_LENGTH ? `${text.slice(0, MAX_HEADER_LENGTH).toWellFormed()}…` : text,
  };
}
