// Parquet files for tests, in the plain encoding.
import { Buffer } from "node:buffer";

const TYPES = { int32: 1, int64: 2, float: 4, bytes: 6 };
export const CODECS = { none: 0, gzip: 2, brotli: 4, lz4: 5, zstd: 6, lz4Raw: 7 };
export const CONVERTED = { string: 0, map: 1, decimal: 5, date: 6, timeMillis: 7, timestampMicros: 10, interval: 21 };

const varint = (value) => value < 128 ? [value] : [value % 128 + 128, ...varint(Math.floor(value / 128))];

/** A value's type and bytes in Thrift's compact protocol. A struct is an object keyed by field number. */
function thrift(value) {
  if (typeof value === "number") return [5, varint(2 * value)];
  if (typeof value === "bigint") return [6, varint(2 * Number(value))];
  if (typeof value === "string") return [8, [...varint(Buffer.byteLength(value)), ...Buffer.from(value)]];
  if (Array.isArray(value)) {
    const items = value.map(thrift);
    return [9, [0xf0 | items[0][0], ...varint(items.length), ...items.flatMap(([, bytes]) => bytes)]];
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined).flatMap(([id, field]) => {
    const [type, bytes] = thrift(field);
    return [type, 2 * id, ...bytes];
  });
  return [12, [...fields, 0]];
}

const uint32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const sized = (bytes) => Buffer.concat([uint32(bytes.length), bytes]);
const levels = (all) => sized(Buffer.from(all.flatMap((level) => [2, level])));

function plain(type, values) {
  if (type === "bytes") return Buffer.concat(values.map((value) => sized(Buffer.from(value))));
  return Buffer.from({ int32: Int32Array, int64: BigInt64Array, float: Float32Array }[type].from(values).buffer);
}

/** Each value with its repetition level. A list that is empty has one null. */
const flatten = (rows) => rows.flatMap((row) => (row?.length === 0 ? [null] : [row].flat()).map((v, i) => [v, i && 1]));

/** A data page, with its header. `repetitions` is left out for a column that never repeats. */
function dataPage(type, { values, definitions, repetitions }, compress = (bytes) => bytes) {
  const body = Buffer.concat([...repetitions ? [levels(repetitions)] : [], levels(definitions), plain(type, values)]);
  const stored = Buffer.from(compress(body));
  const [, header] = thrift({ 1: 0, 2: body.length, 3: stored.length, 5: { 1: definitions.length, 2: 0, 3: 3, 4: 3 } });
  return Buffer.concat([Buffer.from(header), stored]);
}

function fileWriter(codec = 0) {
  const parts = [Buffer.from("PAR1")];
  let offset = 4;
  return {
    /** Adds a column's pages, and gives its entry in the row group. */
    chunk(path, type, count, pages) {
      const bytes = Buffer.concat(pages);
      const [size, at] = [BigInt(bytes.length), BigInt(offset)];
      parts.push(bytes);
      offset += bytes.length;
      return { 2: at, 3: { 1: TYPES[type], 2: [0], 3: path, 4: codec, 5: BigInt(count), 6: size, 7: size, 9: at } };
    },
    finish(columnCount, schema, rows, groups, notes) {
      const root = { 4: "schema", 5: columnCount };
      const [, footer] = thrift({ 1: 1, 2: [root, ...schema], 3: BigInt(rows), 4: groups, 5: notes });
      return new Uint8Array(Buffer.concat([...parts, Buffer.from(footer), uint32(footer.length), parts[0]]));
    },
  };
}

/**
 * A file of `{ name: { type, rows, converted, scale } }`. A column whose rows are arrays is repeated, and its pages are
 * cut every `pageValues` values, whether or not a row ends there.
 */
export function parquet(columns, { groupRows = 1e9, pageValues = 1e9, codec, compress, pandas } = {}) {
  const file = fileWriter(codec);
  const isRepeated = ({ rows }) => Array.isArray(rows[0]);

  function writeChunk(name, column, rows) {
    const cells = isRepeated(column) ? flatten(rows) : rows.map((value) => [value, 0]);
    const pages = [];
    for (let at = 0; at < cells.length; at += pageValues) {
      const page = cells.slice(at, at + pageValues);
      pages.push(dataPage(column.type, {
        repetitions: isRepeated(column) && page.map(([, repetition]) => repetition),
        definitions: page.map(([value]) => value === null ? 0 : 1),
        values: page.map(([value]) => value).filter((value) => value !== null),
      }, compress));
    }
    return file.chunk([name], column.type, cells.length, pages);
  }

  const entries = Object.entries(columns);
  const total = entries[0][1].rows.length;
  const groups = [];
  for (let row = 0; row < total; row += groupRows) {
    const chunks = entries.map(([name, column]) => writeChunk(name, column, column.rows.slice(row, row + groupRows)));
    groups.push({ 1: chunks, 2: 0n, 3: BigInt(Math.min(groupRows, total - row)) });
  }
  const schema = entries.map(([name, column]) => {
    const { type, converted, scale } = column;
    return { 1: TYPES[type], 3: isRepeated(column) ? 2 : 1, 4: name, 6: converted, 7: scale, 8: scale && 18 };
  });
  return file.finish(schema.length, schema, total, groups, pandas && [{ 1: "pandas", 2: pandas }]);
}

/** A file of one row. A column is `{ name, type, values }`, or a group of them: `{ name, children, repeated }`. */
export function nestedParquet(...columns) {
  const [file, schema, chunks] = [fileWriter(), [], []];
  function visit({ name, type, converted, values, children, repeated }, above, repeats) {
    const path = [...above, name];
    schema.push({ 1: TYPES[type], 3: repeated ? 2 : 1, 4: name, 5: children?.length, 6: converted });
    if (children) return children.forEach((child) => visit(child, path, repeats || repeated));
    const repetitions = repeats && values.map((_, index) => index && 1);
    const page = dataPage(type, { values, definitions: values.map(() => path.length), repetitions });
    chunks.push(file.chunk(path, type, values.length, [page]));
  }
  for (const column of columns) visit(column, [], false);
  return file.finish(columns.length, schema, 1, [{ 1: chunks, 2: 0n, 3: 1n }]);
}
