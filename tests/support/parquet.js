// Parquet files for tests, in the plain encoding.
import { Buffer } from "node:buffer";

const TYPES = { int32: 1, int64: 2, float: 4, bytes: 6 };
export const CODECS = { none: 0, gzip: 2, brotli: 4, lz4: 5, zstd: 6, lz4Raw: 7 };
export const CONVERTED = { string: 0, decimal: 5, date: 6, timeMillis: 7, timestampMicros: 10, interval: 21 };

const written = (...base64) => () => new Uint8Array(Buffer.from(base64.join(""), "base64"));

/** By pyarrow: `x` is 1, another `x` is "a", and `s` is `{ "a.b": 2, a: { b: 3 } }`. */
export const parquetOfLikeNames = written(
  "UEFSMRUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgEBAAAAAAAAABUAFRYVFiwVAhUAFQYVBhwAAAACAAAAAgEBAAAAYRUAFRwVHCwVAhUAFQYVBhwA",
  "AAACAAAAAgICAAAAAAAAABUAFRwVHCwVAhUAFQYVBhwAAAACAAAAAgMDAAAAAAAAABUEGXw1ABgGc2NoZW1hFQYAFQQlAhgBeAAVDCUCGAF4JQBM",
  "HAAAADUCGAFzFQQAFQQlAhgDYS5iADUCGAFhFQIAFQQlAhgBYgAWAhkcGUwmABwVBBklBgAZGAF4FQAWAhZCFkImCEkcFQAVABUCADwpBhkmAAIA",
  "AAAmABwVDBklBgAZGAF4FQAWAhY8FjwmSkkcFQAVABUCADwWAhkGGSYAAgAAACYAHBUEGSUGABkoAXMDYS5iFQAWAhZCFkImhgFJHBUAFQAVAgA8",
  "KQYZNgAAAgAAACYAHBUEGSUGABk4AXMBYQFiFQAWAhZCFkImyAFJHBUAFQAVAgA8KQYZRgAAAAIAAAAWggIWAiYIFoICACggcGFycXVldC1jcHAt",
  "YXJyb3cgdmVyc2lvbiAyNS4wLjEZTBwAABwAABwAABwAAABCAQAAUEFSMQ==",
);

/** By pyarrow: a map from `{ a: 1 }` to 2 and from `{ a: 3 }` to 4. */
export const parquetOfStructKeys = written(
  "UEFSMRUAFSgVKCwVBBUAFQYVBhwAAAACAAAAAwICAAAABAMBAAAAAwAAABUAFSgVKCwVBBUAFQYVBhwAAAACAAAAAwICAAAABAMCAAAABAAAABUE",
  "GWw1ABgGc2NoZW1hFQIANQIYAW0VAhUCTCwAAAA1BBgJa2V5X3ZhbHVlFQQANQAYA2tleRUCABUCJQIYAWEAFQIlAhgFdmFsdWUAFgIZHBksJgAc",
  "FQIZJQYAGUgBbQlrZXlfdmFsdWUDa2V5AWEVABYEFk4WTiYISRwVABUAFQIAPCkmAgIZRgAAAAQAAAAmABwVAhklBgAZOAFtCWtleV92YWx1ZQV2",
  "YWx1ZRUAFgQWThZOJlZJHBUAFQAVAgA8KSYCAhlGAAAABAAAABacARYCJggWnAEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI1LjAuMRks",
  "HAAAHAAAAAUBAABQQVIx",
);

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

/**
 * A file of `{ name: { type, rows, converted, scale } }`. A column whose rows are arrays is repeated, and its pages are
 * cut every `pageValues` values, whether or not a row ends there.
 */
export function parquet(
  columns,
  { groupRows = 1e9, pageValues = 1e9, codec = 0, compress = (bytes) => bytes, pandas } = {},
) {
  const parts = [Buffer.from("PAR1")];
  let offset = 4;
  const isRepeated = ({ rows }) => Array.isArray(rows[0]);

  function writeChunk(name, column, rows) {
    const start = offset;
    const cells = isRepeated(column) ? flatten(rows) : rows.map((value) => [value, 0]);
    for (let at = 0; at < cells.length; at += pageValues) {
      const page = cells.slice(at, at + pageValues);
      const body = Buffer.concat([
        ...isRepeated(column) ? [levels(page.map(([, repetition]) => repetition))] : [],
        levels(page.map(([value]) => value === null ? 0 : 1)),
        plain(column.type, page.map(([value]) => value).filter((value) => value !== null)),
      ]);
      const stored = Buffer.from(compress(body));
      const [, header] = thrift({ 1: 0, 2: body.length, 3: stored.length, 5: { 1: page.length, 2: 0, 3: 3, 4: 3 } });
      parts.push(Buffer.from(header), stored);
      offset += header.length + stored.length;
    }
    const [size, at] = [BigInt(offset - start), BigInt(start)];
    const type = TYPES[column.type];
    return { 2: at, 3: { 1: type, 2: [0], 3: [name], 4: codec, 5: BigInt(cells.length), 6: size, 7: size, 9: at } };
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
  const root = { 4: "schema", 5: schema.length };
  const notes = pandas && [{ 1: "pandas", 2: pandas }];
  const [, footer] = thrift({ 1: 1, 2: [root, ...schema], 3: BigInt(total), 4: groups, 5: notes });
  return new Uint8Array(Buffer.concat([...parts, Buffer.from(footer), uint32(footer.length), parts[0]]));
}
