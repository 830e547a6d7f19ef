import {
  SQLITE_BLOB,
  SQLITE_FLOAT,
  SQLITE_LIMIT_LENGTH,
  SQLITE_NULL,
  SQLITE_ROW,
  SQLITE_TEXT,
  SQLiteError,
} from "wa-sqlite";
import { blobCell, LONGEST_SHOWN_BLOB, NULL, realCell, textCell } from "./cells.ts";
import { type Engine, INSTRUCTIONS_PER_REPORT } from "./engine.ts";

export interface QueryOptions {
  /** The longest value that it may read or make. */
  longestValue: number;
  /** Whether it could run for ever, as a view can. */
  untrusted?: boolean;
  /** How a column is read. By default as plain text. */
  read?(engine: Engine, statement: number, column: number): string;
}

/** Each batch is checked against a writer, so they grow; the first is small, as it may be all that is wanted. */
const BATCH = { firstRows: 128, mostRows: 4096, characters: 256 * 1024 };
/** What an untrusted query may spend. The count matters where the clock stands still, as it does on workerd. */
const BUDGET = { instructions: 100_000_000, ms: 2000 };

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Selects a column for `cellOf`. A blob becomes "length:hex", so that a long one is never read. */
export function selectCell(name: string): string {
  const column = identifier(name);
  const hex = `iif(length(${column}) > ${LONGEST_SHOWN_BLOB}, '', hex(${column}))`;
  return `iif(typeof(${column}) = 'blob', CAST(length(${column}) || ':' || ${hex} AS BLOB), ${column})`;
}

export function cellOf({ sqlite, text }: Engine, statement: number, column: number): string {
  const type = sqlite.column_type(statement, column);
  if (type === SQLITE_NULL) return NULL;
  if (type === SQLITE_FLOAT) return realCell(sqlite.column_double(statement, column));
  const value = text(statement, column);
  if (type === SQLITE_BLOB) return blobCell(parseInt(value), value.split(":")[1]);
  return type === SQLITE_TEXT ? textCell(value) : value;
}

/** The rows of a query, in batches. Those before a failure are given first. */
export async function* query(engine: Engine, sql: string, options: QueryOptions): AsyncGenerator<string[][]> {
  const { sqlite, database } = engine;
  const read = options.read ?? ((engine, statement, column) => engine.text(statement, column));
  const spent = { instructions: 0, ms: 0 };

  async function run<T>(calls: () => Promise<T>): Promise<T> {
    const started = performance.now() - spent.ms;
    const isSpent = (): boolean =>
      (spent.instructions += INSTRUCTIONS_PER_REPORT) > BUDGET.instructions || performance.now() - started > BUDGET.ms;
    sqlite.limit(database, SQLITE_LIMIT_LENGTH, options.longestValue);
    const result = await engine.run(calls, options.untrusted ? isSpent : undefined);
    spent.ms = performance.now() - started;
    return result;
  }

  const source = sqlite.str_new(database, sql);
  const statement = (await run(() => sqlite.prepare_v2(database, sqlite.str_value(source))))!.stmt;
  const columns = Array.from({ length: sqlite.column_count(statement) }, (_, column) => column);
  sqlite.str_finish(source);

  /** Returns whether there may be more. */
  async function fill(rows: string[][], most: number): Promise<boolean> {
    for (let characters = 0; rows.length < most && characters < BATCH.characters;) {
      if (await sqlite.step(statement) !== SQLITE_ROW) return false;
      rows.push(columns.map((column) => read(engine, statement, column)));
      for (const cell of rows.at(-1)!) characters += cell.length;
    }
    return true;
  }

  for (let most = BATCH.firstRows, more = true; more; most = Math.min(2 * most, BATCH.mostRows)) {
    const rows: string[][] = [];
    try {
      more = await run(() => fill(rows, most));
    } catch (error) {
      if (error instanceof SQLiteError) yield rows;
      throw error;
    }
    yield rows;
  }
  await sqlite.finalize(statement);
}

export async function allRows(engine: Engine, sql: string, options: QueryOptions): Promise<string[][]> {
  const rows: string[][] = [];
  for await (const batch of query(engine, sql, options)) rows.push(...batch);
  return rows;
}
