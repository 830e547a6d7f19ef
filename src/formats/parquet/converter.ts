import { type FileMetaData, parquetMetadata, type SchemaTree } from "hyparquet";
import { isListLike } from "hyparquet/src/schema.js";
import { viewOf } from "../../base/bytes.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { documentPassword, invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Piece } from "../../format/pieces.ts";
import { hasSignature } from "../gzip/signature.ts";
import { findTable, type Table, tablePieces } from "../sqlite/tables.ts";
import { rangeReader } from "../zip/ranges.ts";
import { decoding } from "./decoding.ts";
import { rowsOf } from "./rows.ts";
import { MAP_PAIRS, schemaOf } from "./schema.ts";

/** The file ends with the length of its metadata, and its signature. */
const TRAILER = 8;
/** About how much more memory the metadata takes once it is parsed. */
const PARSED_RATIO = 8;
const KEY = "parquet metadata";

async function metadataOf(file: OpenFile, context: FileContext): Promise<FileMetaData> {
  const known = context.recall<FileMetaData>(KEY);
  if (known) return known;
  const read = rangeReader(file, context.head);
  const trailer = await read(file.size - TRAILER, file.size);
  if (hasSignature(trailer, "PARE", 4)) throw documentPassword();
  const length = hasSignature(trailer, "PAR1", 4) ? viewOf(trailer).getUint32(0, true) : Infinity;
  if (length > file.size - TRAILER) throw invalidDocument("the Parquet footer is missing");
  const { maxHeldBytes } = context.limits;
  if (length * PARSED_RATIO > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  const footer = new Uint8Array(await read(file.size - TRAILER - length, file.size));
  const metadata = decoding(() => parquetMetadata(footer.buffer));
  context.keep(KEY, metadata, length * PARSED_RATIO);
  return metadata;
}

function typeOf(tree: SchemaTree): string {
  const { element: { type, converted_type: old, logical_type: logical, precision, scale }, children } = tree;
  const named = (logical?.type === "INTEGER" ? old : logical?.type ?? old) ?? type;
  if (named === "DECIMAL") return `decimal(${precision},${scale ?? 0})`;
  if (children.length === 0 || named === "VARIANT") return named === "UTF8" ? "string" : String(named).toLowerCase();
  if (isListLike(tree)) {
    return `list(${typeOf(children[0].children.length === 1 ? children[0].children[0] : children[0])})`;
  }
  if (children[0].element.name === MAP_PAIRS) return `map(${children[0].children.map(typeOf).join(", ")})`;
  return `struct(${children.map(describe).join(", ")})`;
}

function describe(tree: SchemaTree): string {
  const { name, repetition_type: repetition } = tree.element;
  return `${name} ${repetition === "REPEATED" ? `list(${typeOf(tree)})` : typeOf(tree)}`;
}

/** Parquet has no type for a duration or a period. pandas stores an integer, and notes what it counts. */
function pandasUnits({ key_value_metadata: notes }: FileMetaData): Map<string, string> {
  try {
    const columns: { field_name: string; numpy_type: string }[] = JSON.parse(
      notes?.find(({ key }) => key === "pandas")?.value ?? "{}",
    ).columns ?? [];
    const counted = columns.filter(({ numpy_type: type }) => /^(timedelta64|period)\[[\w-]{1,10}\]$/.test(type));
    return new Map(counted.map((column) => [column.field_name, column.numpy_type]));
  } catch {
    // The rows do not depend on the note.
    return new Map();
  }
}

function columnsOf(root: SchemaTree, metadata: FileMetaData): string[] {
  const units = pandasUnits(metadata);
  return root.children.map((tree) => {
    const unit = units.get(tree.element.name);
    return unit ? `${describe(tree)} (${unit})` : describe(tree);
  });
}

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const metadata = await metadataOf(file, options);
  const schema = schemaOf(metadata);
  const groups = metadata.row_groups;
  const counts = groups.map((group) => Number(group.num_rows));
  if (!counts.every((rows) => Number.isSafeInteger(rows) && rows >= 0)) {
    throw invalidDocument("a Parquet row group has no valid size");
  }
  const table: Table = {
    name: "data",
    kind: "Parquet table",
    columns: () => Promise.resolve(columnsOf(schema.root, metadata)),
    count: () => Promise.resolve(counts.reduce((sum, rows) => sum + rows, 0)),
    rows: (skip, limit) => rowsOf({ file, context: options, schema, groups }, skip, limit),
  };
  yield* tablePieces([options.part === undefined ? table : findTable([table], options.part)], options);
}
