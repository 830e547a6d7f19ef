import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { joined, metered } from "../support/archives.js";
import { CODECS, CONVERTED, nestedParquet, parquet } from "../support/parquet.js";
import { database, wal } from "../support/sqlite.js";
import { fails, scenario, walk } from "../support/suite.js";
import { zip } from "../support/zip.js";

const read = async (world, name, content, input, options) =>
  await world.tool(options).read({ file_path: await world.file(name, content), ...input });
/** The numbered lines, as "number: text". */
const rowsOf = (...pages) =>
  pages.flatMap(({ content }) => [...content.matchAll(/^ *(\d+)\t(.*)/gm)].map(([, row, text]) => `${row}: ${text}`));
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

const shop = () =>
  database({
    "CREATE TABLE people(id INTEGER PRIMARY KEY, name TEXT)": [[null, "Ada"], [null, "Bo"]],
    "CREATE TABLE orders(person REFERENCES people(id), total)": upTo(500).map((row) => [1n, BigInt(row)]),
  });

scenario(
  "sqlite: an overview has each table's size, columns and first rows, and the call for the rest",
  async (world) => {
    const { content } = await read(world, "shop.db", shop());
    assert.match(content, /"people", 2 rows[^]*id INTEGER PK \| name TEXT[^]*2\t2 \| Bo/);
    assert.match(content, /"orders", 500 rows[^]*person → people.id \| total/);
    assert.match(content, /20\t1 \| 20\n.*part: "orders", offset: 21/);
  },
);

scenario("sqlite: part with offset or tail gives rows by their numbers", async (world) => {
  const rows = async (input) => rowsOf(await read(world, "shop.db", shop(), { part: "orders", ...input }));
  assert.deepEqual(await rows({ offset: 300, limit: 2 }), ["300: 1 | 300", "301: 1 | 301"]);
  assert.deepEqual(await rows({ tail: 1 }), ["500: 1 | 500"]);
});

scenario("sqlite: a tail that does not fit names the table and row to read the rest from", async (world) => {
  const { notice } = await read(world, "shop.db", shop(), { tail: 400 }, { limits: { maxTokens: 1000 } });
  assert.match(notice, /starts in part "orders".*offset 101/);
});

scenario("sqlite: an offset past the end of a table too large to count unasked gets the count", async (world) => {
  const files = world.api.memoryFiles({ "/a.db": joined(shop(), new Uint8Array(2 ** 21)) });
  const tool = world.tool({ fileSystem: metered(files, { bytes: 0 }) });
  assert.match((await tool.read({ file_path: "/a.db", part: "orders", limit: 1 })).content, /"orders"\]/);
  assert.match((await tool.read({ file_path: "/a.db", part: "orders", offset: 600 })).notice, /It has 500/);
});

scenario("sqlite: a walk gives each row once", async (world) => {
  const pages = await walk(world.tool(), {
    file_path: await world.file("shop.db", shop()),
    part: "orders",
    limit: 150,
  });
  assert.deepEqual(rowsOf(...pages), upTo(500).map((row) => `${row}: 1 | ${row}`));
});

scenario("sqlite: find looks past the first rows", async (world) => {
  assert.match((await read(world, "shop.db", shop(), { find: "499" })).content, /orders[^]*499\t1 \| 499/);
});

scenario("sqlite: find from past the end of the first table goes on to the next", async (world) => {
  assert.match((await read(world, "shop.db", shop(), { find: "499", offset: 50 })).content, /499\t1 \| 499/);
});

scenario("sqlite: an offset past the end of the first table says which table that is", async (world) => {
  assert.match((await read(world, "shop.db", shop(), { offset: 50 })).notice, /first part, "people".*It has 2 lines/);
});

scenario("sqlite: a wrong table gets a suggestion", async (world) => {
  await fails(read(world, "shop.db", shop(), { part: "order" }), "not_found", /"orders"/);
});

scenario("sqlite: values of different kinds never look alike", async (world) => {
  const values = [null, "NULL", "", "a | b", 2n ** 63n - 1n, 1, Uint8Array.of(0, 255), "x'00ff'", new Uint8Array(2048)];
  const shown = [
    "NULL",
    '"NULL"',
    '""',
    '"a | b"',
    "9223372036854775807",
    "1.0",
    "x'00ff'",
    `"x'00ff'"`,
    "(blob, 2 KB)",
  ];
  const result = await read(world, "a.db", database({ "CREATE TABLE t(v)": values.map((value) => [value]) }));
  assert.deepEqual(rowsOf(result), shown.map((text, index) => `${index + 1}: ${text}`));
});

scenario("sqlite: text with a control character, or with what stands for a line break, is quoted", async (world) => {
  const result = await read(world, "a.db", database({ "CREATE TABLE t(v)": [["a\nb"], ["a<br>b"], ["a\0b"]] }));
  assert.deepEqual(rowsOf(result), ["1: a<br>b", '2: "a<br>b"', '3: "a\\u0000b"']);
});

scenario("sqlite: a generated column is computed, or says that it is not", async (world) => {
  const content = database({
    "CREATE TABLE known(a, b AS (a * 2))": [[4n]],
    "CREATE TABLE unknown(a, b AS (sqrt(a)) STORED, c AS (sqrt(a)))": [[4n, 2]],
  });
  assert.deepEqual(rowsOf(await read(world, "a.db", content)), ["1: 4 | 8", "1: 4 | 2.0 | (not computed)"]);
});

const inWalMode = () => database({ "CREATE TABLE t(v)": [["old"]] }, { walMode: true });

scenario("sqlite: rows in the WAL are shown once they are committed", async (world) => {
  await world.file("a.db-wal", wal([{ rows: [["committed"]], commits: true }, { rows: [["pending"]] }]));
  assert.deepEqual(rowsOf(await read(world, "a.db", inWalMode())), ["1: committed"]);
});

scenario("sqlite: a torn frame ends the WAL", async (world) => {
  const log = wal([{ rows: [["whole"]], commits: true }, { rows: [["torn"]], commits: true }]);
  log[log.length - 1] ^= 1;
  await world.file("a.db-wal", log);
  assert.deepEqual(rowsOf(await read(world, "a.db", inWalMode())), ["1: whole"]);
});

scenario("sqlite: a WAL that may not be read is left out, and the notice says so", async (world) => {
  await world.file("a.db-wal", wal([{ rows: [["committed"]], commits: true }]));
  const result = await read(world, "a.db", inWalMode(), {}, { permissions: { deny: ["**/*-wal"] } });
  assert.deepEqual(rowsOf(result), ["1: old"]);
  assert.match(result.notice, /-wal file may not be read/);
});

scenario("sqlite: a commit to the WAL alone is seen by the next read", async (world) => {
  const tool = world.tool();
  const input = { file_path: await world.file("a.db", inWalMode()) };
  await tool.read(input, { conversation: "c" });
  await world.file("a.db-wal", wal([{ rows: [["new"]], commits: true }]));
  assert.deepEqual(rowsOf(await tool.read(input, { conversation: "c" })), ["1: new"]);
});

/** Files of which `path` has other content from its second opening on, every other time, as if a writer were busy. */
function flickering(world, files, path, other) {
  const states = [world.api.memoryFiles(files), world.api.memoryFiles({ ...files, [path]: other })];
  let openings = 0;
  return { open: (opened, options) => states[opened === path ? openings++ % 2 : 0].open(opened, options) };
}

scenario("sqlite: a WAL that restarts during a read is file_changed", async (world) => {
  const files = { "/a.db": inWalMode(), "/a.db-wal": wal([{ rows: [["first"]], commits: true }]) };
  const restarted = wal([{ rows: [["pending"]] }]).fill(9, 16, 24);
  const fileSystem = flickering(world, files, "/a.db-wal", restarted);
  await fails(world.tool({ fileSystem }).read({ file_path: "/a.db" }), "file_changed");
});

scenario("sqlite: a checkpoint during a read is file_changed", async (world) => {
  const fileSystem = flickering(world, { "/a.db": inWalMode() }, "/a.db", joined(inWalMode(), new Uint8Array(32_768)));
  await fails(world.tool({ fileSystem }).read({ file_path: "/a.db" }), "file_changed");
});

scenario("sqlite: a database with a hot journal is not shown", async (world) => {
  await world.file("shop.db-journal", joined([0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7]));
  await fails(read(world, "shop.db", shop()), "file_changed", /middle of a write/);
});

const views = () =>
  database({
    "CREATE TABLE t(v)": [[2n]],
    "CREATE VIEW twice AS SELECT 2 * v FROM t": null,
    "CREATE VIEW endless AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT max(n) FROM r": null,
  });

scenario("sqlite: a view is run only when it is asked for", async (world) => {
  assert.deepEqual(rowsOf(await read(world, "a.db", views())), ["1: 2"]);
  assert.deepEqual(rowsOf(await read(world, "a.db", views(), { part: "twice" })), ["1: 4"]);
});

scenario("sqlite: a view that never ends is stopped", async (world) => {
  assert.match((await read(world, "a.db", views(), { part: "endless" })).content, /too much time/);
});

const withDamagedPeople = () => shop().fill(255, 32_768, 32_800);

scenario("sqlite: a damaged table does not hide the others", async (world) => {
  const { content } = await read(world, "shop.db", withDamagedPeople());
  assert.match(content, /"people"[^]*damaged[^]*"orders", 500 rows/);
});

scenario("sqlite: find says which table it could not search to its end", async (world) => {
  const { notice } = await read(world, "shop.db", withDamagedPeople(), { find: "Ada" });
  assert.match(notice, /"people" was not searched to its end.*damaged/);
});

scenario("sqlite: an offset beyond damage is not said to be past the end", async (world) => {
  const reading = read(world, "shop.db", withDamagedPeople(), { part: "people", offset: 2 });
  await fails(reading, "invalid_document", /Row 2 cannot be reached.*damaged/);
});

scenario("sqlite: a damaged schema is invalid", async (world) => {
  await fails(read(world, "shop.db", shop().fill(255, 100, 120)), "invalid_document");
});

scenario("sqlite: a table of a database in a zip is reached by part", async (world) => {
  const result = await read(world, "a.zip", zip({ "shop.db": shop() }), { part: "shop.db/people" });
  assert.deepEqual(rowsOf(result), ["1: 1 | Ada", "2: 2 | Bo"]);
});

scenario("sqlite: a database in WAL mode inside an archive says that its WAL is not read", async (world) => {
  const content = zip({ "a.db": inWalMode(), "a.db-wal": wal([{ rows: [["new"]], commits: true }]) });
  assert.match((await read(world, "a.zip", content, { part: "a.db" })).notice, /-wal file.*may be missing/);
  assert.equal((await read(world, "a.db", inWalMode())).notice, undefined);
});

scenario("sqlite: an outline lists every table, and says that offset does not apply", async (world) => {
  const { entries, notice } = await read(world, "a.db", await shop(), { view: "outline", offset: 10 });
  assert.deepEqual(entries.map(({ part }) => part), ["people", "orders"]);
  assert.match(notice, /offset and limit do not apply/);
});

scenario("parquet: decimals, times and floats are exact", async (world) => {
  const content = parquet({
    price: { type: "int64", converted: CONVERTED.decimal, scale: 2, rows: [123_456_789_012_345_678n, -5n] },
    at: { type: "int64", converted: CONVERTED.timestampMicros, rows: [1_700_000_000_000_001n, -1n] },
    day: { type: "int32", converted: CONVERTED.date, rows: [1, null] },
    ratio: { type: "float", rows: [0.1, 2] },
  });
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), [
    "1: 1234567890123456.78 | 2023-11-14T22:13:20.000001Z | 1970-01-02 | 0.1",
    "2: -0.05 | 1969-12-31T23:59:59.999999Z | NULL | 2.0",
  ]);
});

scenario("parquet: a duration from pandas has its unit in the heading", async (world) => {
  const columns = { wait: { type: "int64", rows: [1500n] } };
  const pandas = JSON.stringify({ columns: [{ field_name: "wait", numpy_type: "timedelta64[ms]" }] });
  assert.match(
    (await read(world, "a.parquet", parquet(columns, { pandas }))).content,
    /wait int64 \(timedelta64\[ms\]\)/,
  );
  assert.match((await read(world, "b.parquet", parquet(columns, { pandas: "{" }))).content, /wait int64\n/);
});

scenario("parquet: the end of a day is a time, not a date", async (world) => {
  const content = parquet({ at: { type: "int32", converted: CONVERTED.timeMillis, rows: [86_400_000, 1500] } });
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), ["1: 24:00:00", "2: 00:00:01.500"]);
});

scenario("parquet: the infinite dates that DuckDB writes are named", async (world) => {
  const content = parquet({
    day: { type: "int32", converted: CONVERTED.date, rows: [2 ** 31 - 1, 1 - 2 ** 31, 2 ** 30] },
    at: { type: "int64", converted: CONVERTED.timestampMicros, rows: [2n ** 63n - 1n, 1n - 2n ** 63n, 2n ** 63n - 2n] },
  });
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), [
    "1: infinity | infinity",
    "2: -infinity | -infinity",
    "3: 1073741824 | 9223372036854775806",
  ]);
});

scenario("parquet: an interval gives its months, days and seconds", async (world) => {
  const rows = [new Uint8Array(Uint32Array.of(14, 3, 1500).buffer)];
  const content = parquet({ span: { type: "bytes", converted: CONVERTED.interval, rows } });
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), ["1: P14M3DT1.5S"]);
});

scenario("parquet: bytes are text if they read as text, and otherwise a blob", async (world) => {
  const content = parquet({ v: { type: "bytes", rows: ["plain", new Uint8Array(2048)] } });
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), ["1: plain", "2: (blob, 2 KB)"]);
});

scenario("parquet: any offset gives the right rows, wherever pages and row groups end", async (world) => {
  const lists = upTo(60).map((row) => upTo(row % 5));
  const columns = { id: { type: "int32", rows: upTo(60) }, list: { type: "int32", rows: lists } };
  const tool = world.tool();
  const file_path = await world.file("a.parquet", parquet(columns, { groupRows: 25, pageValues: 3 }));
  const all = lists.map((list, index) => `${index + 1}: ${index + 1} | [${list}]`);
  for (const offset of upTo(60)) {
    assert.deepEqual(rowsOf(await tool.read({ file_path, offset })), all.slice(offset - 1));
  }
});

const integers = (name, ...values) => ({ name, type: "int32", values });
const mapOf = (key, value) =>
  nestedParquet({
    name: "m",
    converted: CONVERTED.map,
    children: [{ name: "key_value", repeated: true, children: [{ ...key, name: "key" }, value] }],
  });

scenario("parquet: columns whose names or dotted paths are the same keep their own values", async (world) => {
  const content = nestedParquet(
    integers("x", 1),
    { name: "x", type: "bytes", values: ["a"] },
    { name: "s", children: [integers("a.b", 2), { name: "a", children: [integers("b", 3)] }] },
  );
  assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), ['1: 1 | a | {"a.b":2,"a":{"b":3}}']);
});

scenario("parquet: a map keeps every entry, in order, whatever its keys are", async (world) => {
  const bytes = (...values) => ({ type: "bytes", values });
  const shownKeys = [
    [bytes("__proto__", "a"), "__proto__", "a"],
    [integers("", 9, 1), "9", "1"],
    [bytes(Uint8Array.of(0, 255), Uint8Array.of(1)), "x'00ff'", "x'01'"],
    [bytes(new Uint8Array(2048), new Uint8Array(2048).fill(1)), "(blob, 2 KB)", "(blob, 2 KB)"],
    [{ children: [integers("a", 1, 3)] }, '{"a":1}', '{"a":3}'],
  ];
  for (const [key, first, second] of shownKeys) {
    const result = await read(world, "a.parquet", mapOf(key, integers("value", 2, 4)));
    assert.deepEqual(rowsOf(result), [`1: {${JSON.stringify(first)}:2,${JSON.stringify(second)}:4}`]);
    assert.match(result.content, /m map\(.+, int32\)/);
  }
});

const bigEndian = (value) => Buffer.from(Uint32Array.of(value).buffer).swap32();
const COMPRESS = {
  gzip: gzipSync,
  brotli: brotliCompressSync,
  zstd: (page) => joined([0x28, 0xb5, 0x2f, 0xfd, 0x20, page.length, page.length << 3 | 1, page.length >> 5, 0], page),
  // The levels and the first value as literals, then a match that repeats the value, then one more literal.
  lz4Raw: (page) => [0xff, 24 - 15, ...page.subarray(0, 24), 4, 0, page.length - 24 - 19 - 1, 0x10, page.at(-1)],
  lz4: (page) => joined(bigEndian(page.length), bigEndian(page.length + 2), [0xf0, page.length - 15], page),
};

for (const [name, compress] of Object.entries(COMPRESS)) {
  scenario(`parquet: pages in ${name} are read`, async (world) => {
    const content = parquet({ v: { type: "int32", rows: Array(8).fill(7) } }, { codec: CODECS[name], compress });
    assert.deepEqual(rowsOf(await read(world, "a.parquet", content)), upTo(8).map((row) => `${row}: 7`));
  });
}

scenario("parquet: an unknown codec is refused by name", async (world) => {
  const content = parquet({ v: { type: "int32", rows: [1] } }, { codec: 3 });
  await fails(read(world, "a.parquet", content), "unsupported_format", /LZO/);
});

scenario("parquet: the first rows of a large row group cost only its first pages", async (world) => {
  const content = parquet({ v: { type: "bytes", rows: Array(4000).fill("x".repeat(1000)) } }, { pageValues: 50 });
  const cost = { bytes: 0 };
  const tool = world.tool({ fileSystem: metered(world.api.memoryFiles({ "/a.parquet": content }), cost) });
  assert.match((await tool.read({ file_path: "/a.parquet" })).content, /4000 rows[^]*Long values are cut/);
  assert.ok(cost.bytes < content.length / 8, `${cost.bytes} of ${content.length} bytes`);
});

scenario("parquet: an overview of a wide table has every column, and few rows", async (world) => {
  const columns = Object.fromEntries(
    upTo(300).map((n) => [`column${n}`, { type: "int32", rows: Array(50).fill(1e6) }]),
  );
  const result = await read(world, "a.parquet", parquet(columns));
  assert.equal(result.content.match(/column\d+ int32/g).length, 300);
  assert.equal(rowsOf(result).length, 3);
});

scenario("parquet: a later page of a wide table says that its heading lacks columns", async (world) => {
  const columns = Object.fromEntries(upTo(300).map((n) => [`column${n}`, { type: "int32", rows: [1, 2] }]));
  const { content } = await read(world, "a.parquet", parquet(columns), { offset: 2 });
  assert.match(content, /int32 \| … \(300 columns, all named above row 1\)\n/);
});

scenario("parquet: a run that is longer than its page is invalid", async (world) => {
  const compress = (page) => (page.set([0xfe, 0xff, 0xff, 0xff, 0x0f], 4), page);
  const content = parquet({ v: { type: "int32", rows: upTo(8) } }, { compress });
  await fails(read(world, "a.parquet", content), "invalid_document", /run/);
});

scenario("parquet: a cut file is invalid", async (world) => {
  const content = parquet({ v: { type: "int32", rows: [1] } }).subarray(0, 40);
  await fails(read(world, "a.parquet", content), "invalid_document", /footer/);
});
