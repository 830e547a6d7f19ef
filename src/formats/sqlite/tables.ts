// Tables as sections of numbered rows, for SQLite and Parquet alike.
import { ReadError } from "../../base/errors.ts";
import { count, quote } from "../../base/quote.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { partNotFound } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { SEPARATOR } from "./cells.ts";

/** Some rows of cells, or why the rest cannot be given. */
export type Batch = string[][] | ReadError;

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

/** An overview shares these rows and characters among the tables. */
const OVERVIEW = { rows: 40, characters: 8000, leastRows: 3, longestCell: 200 };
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

const titleOf = ({ kind, name }: Table): string => `${kind} ${quote(name, 200)}`;

async function* heading(table: Table, needsCount = false): AsyncGenerator<Piece> {
  const rows = await table.count(needsCount);
  const size = rows === undefined ? "" : `, ${count(rows, "row")}`;
  const names = await table.columns();
  const [first, ...more] = wrapped(names, SEPARATOR);
  // Only this line is repeated on later pages.
  const columns = more.length ? `${first}${SEPARATOR}… (${names.length} columns, all named above row 1)` : first;
  yield { section: titleOf(table) + size, part: table.name, rows, columns };
  for (const line of more) yield { aside: `More columns: ${line}` };
}

async function* rowsAfter(table: Table, skip: number, options: ConvertOptions): AsyncGenerator<Piece> {
  let isHeaded = false;
  for await (const batch of table.rows(skip, Infinity)) {
    if (batch instanceof ReadError) {
      // The core drops an aside that lies before the offset, and `find` shows none.
      if (!isHeaded && skip > 0 && !options.tail) {
        throw new ReadError(batch.code, `Row ${skip + 1} cannot be reached. ${batch.message}`);
      }
      if (options.intent === "find") options.note(`${titleOf(table)} was not searched to its end. ${batch.message}`);
    } else if (batch.length === 0) continue;
    if (!isHeaded) yield* heading(table);
    isHeaded = true;
    if (batch instanceof ReadError) yield { aside: batch.message };
    else for (const cells of batch) yield { row: ++skip, text: cells.join(SEPARATOR) };
  }
  // An offset past the end is answered with the count.
  if (!isHeaded) yield* heading(table, true);
}

/** The start of one of the `tables` tables in an overview. */
async function* firstRows(table: Table, tables: number): AsyncGenerator<Piece> {
  const limit = Math.max(OVERVIEW.leastRows, Math.floor(OVERVIEW.rows / tables));
  let room = OVERVIEW.characters / tables;
  let [row, isClipped, hasMore] = [0, false, false];
  function clip(cell: string): string {
    if (cell.length <= OVERVIEW.longestCell) return cell;
    isClipped = true;
    return `${cell.slice(0, OVERVIEW.longestCell).toWellFormed()}…`;
  }

  yield* heading(table);
  for await (const batch of table.rows(0, limit + 1)) {
    if (batch instanceof ReadError) {
      yield { aside: batch.message };
      break;
    }
    for (const cells of batch) {
      hasMore = row === limit || row >= OVERVIEW.leastRows && room < 0;
      if (hasMore) break;
      const text = cells.map(clip).join(SEPARATOR);
      room -= text.length;
      yield { row: ++row, text };
    }
    if (hasMore) break;
  }
  const part = `part: ${quote(table.name, 200)}`;
  if (isClipped) yield { aside: `Long values are cut at …. For whole values and all rows, use ${part}.` };
  else if (hasMore) yield { aside: `More rows: ${part}, offset: ${row + 1}.` };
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
  for (const [table, skip] of tail ? await ending(tables, tail, named) : starting(tables, from)) {
    if (table.standIn && !named) {
      yield { section: titleOf(table), part: table.name };
      yield { aside: table.standIn };
    } else if (intent === "outline") yield* heading(table);
    else if (intent === "overview" && !named) yield* firstRows(table, tables.length);
    else yield* rowsAfter(table, skip, options);
  }
}
