// One table or view of a database.
import { SQLITE_CORRUPT, SQLITE_INTERRUPT, SQLITE_TOOBIG, SQLiteError } from "wa-sqlite";
import { ReadError } from "../../base/errors.ts";
import { byteSize, oneLine, plain } from "../../base/quote.ts";
import type { Engine } from "./engine.ts";
import { allRows, cellOf, identifier, query, selectCell } from "./query.ts";
import type { Batch, Table } from "./tables.ts";

export interface Definition {
  name: string;
  kind: "Table" | "View" | "Virtual table";
  sql: string;
}

export interface Database {
  engine: Engine;
  /** Counting reads a whole table, so it is done unasked only in a small file. */
  isSmall: boolean;
  maxHeldBytes: number;
}

/** One call of a function cannot be interrupted, and some take time in the square of a value's length. */
const LONGEST_VIEW_VALUE = 100 * 1024;
/** What `table_xinfo` says of a generated column that is not stored. */
const COMPUTED_ON_READING = "2";

/** Reading the rows meets the same fault, and reports it. */
function unlessUnreadable(error: unknown): never[] {
  if (error instanceof SQLiteError) return [];
  throw error;
}

function standInFor({ kind, sql }: Definition): string | undefined {
  const definition = oneLine(sql.replace(/\s+/g, " "), 500);
  if (kind === "View") return `${definition}. For its rows, pass its name as part.`;
  if (kind === "Virtual table") return `${definition}. Any rows that it stores are in the tables named after it.`;
}

export function tableOf(definition: Definition, { engine, isSmall, maxHeldBytes }: Database): Table {
  const { name, kind } = definition;
  const untrusted = kind === "View";
  const options = { untrusted, longestValue: untrusted ? LONGEST_VIEW_VALUE : maxHeldBytes };
  // An index could give the rows in another order, or need a collation that only the file's own program has.
  const source = untrusted ? identifier(name) : `${identifier(name)} NOT INDEXED`;
  const pragma = (what: string): Promise<string[][]> => allRows(engine, `PRAGMA ${what}(${identifier(name)})`, options);
  let described: Promise<string[][]> | undefined;
  const columns = (): Promise<string[][]> => described ??= pragma("table_xinfo");
  let counted: string[][] | undefined;

  /** Where this SQLite does not accept a table's definition, it gives NULL for the generated columns, and no error. */
  async function isAccepted(): Promise<boolean> {
    const trial = `EXPLAIN CREATE TEMP ${definition.sql.slice("CREATE ".length)}`;
    return (await allRows(engine, trial, options).catch(unlessUnreadable)).length > 0;
  }

  async function selection(): Promise<string> {
    const all = (await columns()).map(([, name, , , , , hidden]) => ({
      name,
      isComputed: hidden === COMPUTED_ON_READING,
    }));
    const isSound = !all.some(({ isComputed }) => isComputed) || await isAccepted();
    return all.map(({ name, isComputed }) => isComputed && !isSound ? "'(not computed)'" : selectCell(name)).join() ||
      "*";
  }

  function whyNoMore({ code, message }: SQLiteError): ReadError {
    if (code === SQLITE_INTERRUPT) {
      return new ReadError("file_too_large", "It takes too much time or memory to compute, so the rest is not shown.");
    }
    if (code === SQLITE_CORRUPT) {
      return new ReadError("invalid_document", "The database is damaged, so the rest of these rows cannot be read.");
    }
    if (code === SQLITE_TOOBIG) {
      const next = untrusted ? "Read the view's tables instead" : "Ask the user to raise the limit maxHeldBytes";
      const reason = `A row has a value over ${byteSize(options.longestValue)}, so the rest is not shown. ${next}.`;
      return new ReadError("file_too_large", reason);
    }
    return new ReadError("unsupported_format", `The rows cannot be read: ${plain(message, 200)}.`);
  }

  return {
    name,
    kind,
    standIn: standInFor(definition),
    async columns() {
      const keys = await pragma("foreign_key_list").catch(unlessUnreadable);
      return (await columns().catch(unlessUnreadable)).map(([, column, type, , , primary]) => {
        const [, , parent, , parentColumn] = keys.find(([, , , from]) => from === column) ?? [];
        const reference = parent && `→ ${parent}${parentColumn && `.${parentColumn}`}`;
        return [column, type, primary !== "0" && "PK", reference].filter(Boolean).join(" ");
      });
    },
    async count(needed) {
      if (needed || isSmall && !untrusted) {
        counted ??= await allRows(engine, `SELECT count(*) FROM ${source}`, options).catch(unlessUnreadable);
      }
      return counted?.[0] && Number(counted[0][0]);
    },
    async *rows(skip, limit): AsyncGenerator<Batch> {
      try {
        const sql = `SELECT ${await selection()} FROM ${source} LIMIT ${
          limit === Infinity ? -1 : limit
        } OFFSET ${skip}`;
        yield* query(engine, sql, { ...options, read: cellOf });
      } catch (error) {
        if (!(error instanceof SQLiteError)) throw error;
        yield whyNoMore(error);
      }
    },
  };
}
