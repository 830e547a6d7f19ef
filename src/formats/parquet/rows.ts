// Joins the columns of each row group into rows.
import type { ColumnMetaData, RowGroup, SchemaTree } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { readAhead } from "../gzip/read_ahead.ts";
import { type ColumnReader, columnReader } from "./column.ts";
import { decoding } from "./decoding.ts";
import type { Schema } from "./schema.ts";
import { cellOf } from "./values.ts";

export interface Parquet {
  file: OpenFile;
  context: FileContext;
  schema: Schema;
  groups: RowGroup[];
}

/** A column at the top of the schema, with a reader for each column at the bottom of it, by path. */
interface Field {
  tree: SchemaTree;
  leaves: Map<string, ColumnReader>;
}

/** A row group up to this size is fetched in one request. A larger one is read a page of each column at a time. */
const SMALL_GROUP = 1024 * 1024;
const LONGEST_STEP = 256 * 1024;
/** Early writers left the header of the dictionary out of a column's size. */
const UNCOUNTED = 100;
const REQUESTS_AT_ONCE = 6;
/** Batches start small and are sized by the last, since a row may be of any size. */
const BATCH = { firstRows: 16, characters: 128 * 1024 };

function rangeOf(metadata: ColumnMetaData, fileSize: number): { start: number; end: number } {
  const start = Math.min(
    Number(metadata.dictionary_page_offset || Infinity),
    Number(metadata.data_page_offset || Infinity),
  );
  const end = start + Number(metadata.total_compressed_size);
  if (!(start >= 0 && start <= end && end <= fileSize)) throw invalidDocument("a Parquet column lies outside the file");
  return { start, end };
}

async function fieldsOf({ file, context, schema }: Parquet, group: RowGroup, skip: number): Promise<Field[]> {
  const chunks = group.columns.map(({ meta_data: metadata, file_path: elsewhere }, index) => {
    if (!metadata || elsewhere) throw invalidDocument("a Parquet column is not in the file");
    const schemaPath = schema.leaves[index];
    const { name, type } = schemaPath?.at(-1)?.element ?? {};
    if (!schemaPath || metadata.type !== type || metadata.path_in_schema?.at(-1) !== name) {
      throw invalidDocument("a Parquet column is not the one in the schema");
    }
    return { metadata, schemaPath, ...rangeOf(metadata, file.size) };
  });
  const from = chunks.reduce((least, { start }) => Math.min(least, start), file.size);
  const to = chunks.reduce((most, { end }) => Math.max(most, end + UNCOUNTED), from);
  const held = to - from <= SMALL_GROUP ? await bytesOf(file, from, to) : new Uint8Array();

  const { maxHeldBytes } = context.limits;
  let heldByAll = 0;
  const fields = new Map(schema.root.children.map((tree) => [tree, { tree, leaves: new Map() }]));
  for (const chunk of chunks) {
    let heldByThis = 0;
    const hold = (bytes: number): void => {
      heldByAll += bytes - heldByThis;
      heldByThis = bytes;
      if (heldByAll > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    };
    const read = readAhead(file, {
      held,
      from,
      end: Math.min(chunk.end + UNCOUNTED, file.size),
      longestStep: LONGEST_STEP,
    });
    const reader = columnReader({ ...chunk, read, hold }, skip, context);
    fields.get(chunk.schemaPath[1])?.leaves.set(chunk.schemaPath.at(-1)!.path[0], reader);
  }
  return [...fields.values()];
}

async function cellsOf({ tree, leaves }: Field, schema: SchemaTree, rows: number): Promise<string[]> {
  const columns = new Map();
  for (const [path, take] of leaves) {
    const { values, ...levels } = await take(rows);
    if (isFlatColumn([schema, tree])) return values.map(cellOf);
    columns.set(path, { data: [values], skipped: 0, ...levels });
  }
  return decoding(() => assembleColumn(tree, columns, DEFAULT_PARSERS, 0, rows)).map(cellOf);
}

/** Requests to a remote file overlap. Local columns take turns, as decoding them all at once would stall the thread. */
async function columnsOf({ file, schema }: Parquet, fields: Field[], rows: number): Promise<string[][]> {
  const together = file.remote ? REQUESTS_AT_ONCE : 1;
  const columns: string[][] = [];
  for (let start = 0; start < fields.length; start += together) {
    columns.push(
      ...await Promise.all(fields.slice(start, start + together).map((field) => cellsOf(field, schema.root, rows))),
    );
  }
  return columns;
}

/** At most `limit` rows after the first `skip`, in batches. Only the row groups that hold them are touched. */
export async function* rowsOf(parquet: Parquet, skip: number, limit: number): AsyncGenerator<string[][]> {
  let batchRows = BATCH.firstRows;
  for (const group of parquet.groups) {
    let left = Math.min(Number(group.num_rows) - skip, limit);
    const fields = left > 0 ? await fieldsOf(parquet, group, skip) : [];
    skip = Math.max(0, skip - Number(group.num_rows));
    while (left > 0 && fields.length) {
      const length = Math.min(left, batchRows);
      const columns = await columnsOf(parquet, fields, length);
      const characters = columns.flat().reduce((sum, cell) => sum + cell.length + 1, 0);
      batchRows = Math.min(4 * batchRows, Math.ceil(length * BATCH.characters / characters));
      left -= length;
      limit -= length;
      yield Array.from({ length }, (_, row) => columns.map((cells) => cells[row]));
      await parquet.context.pace();
    }
  }
}
