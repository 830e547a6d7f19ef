import { SQLiteError } from "wa-sqlite";
import { MIB } from "../../base/limits.ts";
import { count, plain } from "../../base/quote.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { startEngine } from "./engine.ts";
import { allRows } from "./query.ts";
import { openSnapshot } from "./snapshot.ts";
import { type Database, type Definition, tableOf } from "./table.ts";
import { findTable, tablePieces, wrapped } from "./tables.ts";

/** Up to these sizes, every table's rows are counted. */
const SMALL = { local: 32 * MIB, remote: 2 * MIB };
const SCHEMA: Definition = { name: "sqlite_schema", kind: "Table", sql: "" };

const SETTINGS = [
  "PRAGMA temp_store = memory",
  // The file stays read-only. This lets the other tables be read if one definition is of a newer SQLite.
  "PRAGMA writable_schema = on",
  "PRAGMA cell_size_check = on",
];
/** The user's tables come first, then views, then SQLite's own tables. */
const DEFINITIONS = `
  SELECT name, iif(type = 'view', 'View', iif(rootpage, 'Table', 'Virtual table')) AS kind, sql FROM sqlite_schema
  WHERE type IN ('table', 'view') GROUP BY name ORDER BY name GLOB 'sqlite_*', kind != 'Table', min(rowid)`;

async function open(file: OpenFile, options: ConvertOptions): Promise<[Database, Definition[]]> {
  const { maxHeldBytes } = options.limits;
  const snapshot = await openSnapshot(file, options);
  try {
    const engine = await startEngine(snapshot, options);
    for (const setting of SETTINGS) await allRows(engine, setting, { longestValue: maxHeldBytes });
    const rows = await allRows(engine, DEFINITIONS, { longestValue: maxHeldBytes });
    const isSmall = snapshot.size <= (file.remote ? SMALL.remote : SMALL.local);
    return [{ engine, isSmall, maxHeldBytes }, rows.map(([name, kind, sql]) => ({ name, kind, sql }) as Definition)];
  } catch (error) {
    throw error instanceof SQLiteError ? invalidDocument(`SQLite: ${error.message}`, error) : error;
  }
}

function* introduction(definitions: Definition[]): Generator<Piece> {
  const views = definitions.filter(({ kind }) => kind === "View").length;
  const contents = count(definitions.length - views, "table") + (views ? ` and ${count(views, "view")}` : "");
  yield { aside: `SQLite database of ${contents}. For the SQL that made them, use part: "${SCHEMA.name}".` };
  if (definitions.length < 2) return;
  for (const aside of wrapped(definitions.map(({ name }) => plain(name, 200)), ", ")) yield { aside };
}

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const { part, intent } = options;
  const [database, definitions] = await open(file, options);
  const tables = definitions.map((definition) => tableOf(definition, database));
  if (part !== undefined) return yield* tablePieces([findTable([...tables, tableOf(SCHEMA, database)], part)], options);
  if (intent === "overview") yield* introduction(definitions);
  yield* tablePieces(tables, options);
}
