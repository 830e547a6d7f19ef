// Small SQLite databases for tests, with one page for each table.
import { Buffer } from "node:buffer";

const PAGE = 32_768;

function varint(value) {
  const bytes = [value & 127];
  while ((value >>= 7)) bytes.unshift(value & 127 | 128);
  return bytes;
}

/** A value's serial type and its bytes. A bigint is an integer, and a number a real. */
function serial(value) {
  if (value === null) return [0, Buffer.alloc(0)];
  if (typeof value === "string") return [13 + 2 * Buffer.byteLength(value), Buffer.from(value)];
  if (value instanceof Uint8Array) return [12 + 2 * value.length, value];
  const bytes = Buffer.alloc(8);
  if (typeof value === "bigint") bytes.writeBigInt64BE(value);
  else bytes.writeDoubleBE(value);
  return [typeof value === "bigint" ? 6 : 7, bytes];
}

function leaf(rows, start = 0) {
  const page = Buffer.alloc(PAGE);
  let top = PAGE;
  for (const [index, row] of rows.entries()) {
    const values = row.map(serial);
    const types = values.flatMap(([type]) => varint(type));
    const record = Buffer.concat([Buffer.from([types.length + 1, ...types]), ...values.map(([, bytes]) => bytes)]);
    const cell = Buffer.concat([Buffer.from([...varint(record.length), ...varint(index + 1)]), record]);
    page.set(cell, top -= cell.length);
    page.writeUInt16BE(top, start + 8 + 2 * index);
  }
  page[start] = 13;
  page.writeUInt16BE(rows.length, start + 3);
  page.writeUInt16BE(top, start + 5);
  return page;
}

/** A database of `{ "CREATE TABLE name(…)": rows }`. A view takes no rows. */
export function database(objects, { walMode = false } = {}) {
  const pages = [];
  const schema = Object.entries(objects).map(([sql, rows]) => {
    const [, type, name] = /^CREATE (\w+) (\w+)/.exec(sql);
    return [type.toLowerCase(), name, name, rows ? BigInt(1 + pages.push(leaf(rows))) : 0n, sql];
  });
  const first = leaf(schema, 100);
  first.write("SQLite format 3\0");
  first.set([PAGE >> 8, 0, walMode ? 2 : 1, walMode ? 2 : 1, 0, 64, 32, 32], 16);
  first.writeUInt32BE(4, 44);
  first.writeUInt32BE(1, 56);
  return new Uint8Array(Buffer.concat([first, ...pages]));
}

/** A WAL for a database of one table, whose frames each give that table `rows`. */
export function wal(frames) {
  let [a, b] = [0, 0];
  function sign(target, at, ...parts) {
    const bytes = Buffer.concat(parts);
    for (let word = 0; word < bytes.length; word += 8) {
      a = a + bytes.readUInt32BE(word) + b >>> 0;
      b = b + bytes.readUInt32BE(word + 4) + a >>> 0;
    }
    target.writeUInt32BE(a, at);
    target.writeUInt32BE(b, at + 4);
    return target;
  }
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer).swap32();
  const header = words(0x377f0683, 3_007_000, PAGE, 0, 11, 22, 0, 0);
  const parts = [sign(header, 24, header.subarray(0, 24))];
  for (const { rows, commits } of frames) {
    const [frame, page] = [words(2, commits ? 2 : 0, 11, 22, 0, 0), leaf(rows)];
    parts.push(sign(frame, 16, frame.subarray(0, 8), page), page);
  }
  return new Uint8Array(Buffer.concat(parts));
}
