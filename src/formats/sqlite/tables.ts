// Tables as sections of numbered rows, for SQLite and Parquet alike.
import { count, quote } from "../../base/quote.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { partNotFound } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { SEPARATOR } from "./cells.ts";

/** Some rows of cells, or a sentence on why the rest cannot be given. */
export type Batch = string[][] | string;

export interface Table {
  name: string;
  kind: string;
  /** Each with its type. */
  columns(): Promise<string[]>;
  /** How many rows it has, unless that is costly to learn and not `needed`. */
  count(needed: boolean): Promise<number | undefined>;
  /** At most `limit` rows, after the first `skip`. */
  rows(skip: number, limit: number): AsyncIterable<Batch>;
  /** If it has this, it is read only when `part` names it, and otherwise this stands for its rows. */
  standIn?: string;
}

/** An overview shares this many rows among the tables. */
const OVERVIEW_ROWS = 40;
const LEAST_OVERVIEW_ROWS = 3;
const LONGEST_OVERVIEW_CELL = 200;
const LONGEST_LINE = 1900;

export function findTable(tables: Table[], part: string): Table {
  const table = tables.find(({ name }) => name === part) ??
    tables.find(({ name }) => name.toLowerCase() === part.toLowerCase());
  if (!table) throw partNotFound(part, tables.map(({ name }) => name));
  return table;
}

/** Joins names into lines that are short enough to be shown whole. */
export function wrapped(names: string[], separator: string): string[] {
  const lines: string[] = [];
  for (const name of names) {
    if (lines.length && lines.at(-1)!.length + name.length < LONGEST_LINE) lines[lines.length - 1] += separator + name;
    else lines.push(name);
  }
  return lines;
}

async function* heading(table: Table): AsyncGenerator<Piece> {
  const rows = await table.count(false);
  const size = rows === undefined ? "" : `, ${count(rows, "row")}`;
  const [columns, ...more] = wrapped(await table.columns(), SEPARATOR);
  yield { section: `${table.kind} ${quote(table.name, 200)}${size}`, part: table.name, rows, columns };
  for (const line of more) yield { aside: `More columns: ${line}` };
}

async function* rowsAfter(table: Table, skip: number): AsyncGenerator<Piece> {
  for await (const batch of table.rows(skip, Infinity)) {
    if (typeof batch === "string") yield { aside: batch };
    else for (const cells of batch) yield { row: ++skip, text: cells.join(SEPARATOR) };
  }
}

async function* firstRows(table: Table, limit: number): AsyncGenerator<Piece> {
  let row = 0;
  let clipped = false;
  function clip(cell: string): string {
    if (cell.length <= LONGEST_OVERVIEW_CELL) return cell;
    clipped = true;
    return `${cell.slice(0, LONGEST_OVERVIEW_CELL).toWellFormed()}…`;
  }
  for await (const batch of table.rows(0, limit + 1)) {
    if (typeof batch === "string") yield { aside: batch };
    else for (const cells of batch) if (++row <= limit) yield { row, text: cells.map(clip).join(SEPARATOR) };
  }
  const part = `part: ${quote(table.name, 200)}`;
  if (clipped) yield { aside: `Long values are cut at …. For whole values and all rows, use ${part}.` };
  else if (row > limit) yield { aside: `More rows: ${part}, offset: ${limit + 1}.` };
}

/** The tables that hold the last `tail` rows, each with how many rows to skip. */
async function ending(tables: Table[], tail: number, named: boolean): Promise<Map<Table, number>> {
  const skips: [Table, number][] = [];
  for (const table of tables.toReversed()) {
    if (tail <= 0) break;
    const rows = table.standIn && !named ? 0 : await table.count(true) ?? 0;
    skips.unshift([table, Math.max(0, rows - tail)]);
    tail -= rows;
  }
  return new Map(skips);
}

/** The tables from the one that `from` points into, each with how many rows to skip. */
function starting(tables: Table[], from: ConvertOptions["from"]): Map<Table, number> {
  const first = Math.max(0, tables.findIndex(({ name }) => name === from?.part));
  return new Map(tables.slice(first).map((table, index) => [table, index || !from ? 0 : Math.max(0, from.row - 1)]));
}

/** `tables` is every table, or only the one that `part` names. */
export async function* tablePieces(tables: Table[], options: ConvertOptions): AsyncGenerator<Piece> {
  const { intent, tail, from } = options;
  const named = options.part !== undefined;
  const preview = Math.max(LEAST_OVERVIEW_ROWS, Math.floor(OVERVIEW_ROWS / tables.length));
  for (const [table, skip] of tail ? await ending(tables, tail, named) : starting(tables, from)) {
    if (table.standIn && !named) {
      yield { section: `${table.kind} ${quote(table.name, 200)}`, part: table.name };
      yield { aside: table.standIn };
      continue;
    }
    yield* heading(table);
    if (intent === "outline") continue;
    yield* intent === "overview" && !named ? firstRows(table, preview) : rowsAfter(table, skip);
  }
}
