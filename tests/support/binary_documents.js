// The least that makes a Word or PowerPoint file of 97-2003.
import { Buffer } from "node:buffer";

const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const wide = (text) => Buffer.from(text, "utf16le");

const [FREE, END, TABLE] = [0xffffffff, 0xfffffffe, 0xfffffffd];

/** Sectors of one size, with the table that chains them. `add` gives the first sector of its bytes. */
function sectors(size) {
  const [chunks, next] = [[], []];
  function add(bytes) {
    const [first, count] = [next.length, Math.ceil(bytes.length / size)];
    for (let index = 1; index <= count; index++) next.push(index === count ? END : first + index);
    chunks.push(Buffer.concat([bytes], count * size));
    return count ? first : END;
  }
  return {
    add,
    next,
    bytes: () => Buffer.concat(chunks),
    table: () => u32(...next, ...Array(128 - next.length).fill(FREE)),
  };
}

function entry(name, type, { right = FREE, child = FREE, start, size }) {
  const label = Buffer.concat([wide(name)], 64);
  return Buffer.concat([
    label,
    u16(2 * name.length + 2, 0x100 | type),
    u32(FREE, right, child),
    Buffer.alloc(36),
    u32(start, size, 0),
  ]);
}

/** An OLE compound file of `{ name: bytes }`, of at most 64 KB. */
export function compound(streams) {
  const [large, small] = [sectors(512), sectors(64)];
  const names = Object.keys(streams).sort((a, b) => a.length - b.length);
  const entries = names.map((name, index) => {
    const { length: size } = streams[name];
    const start = (size < 4096 ? small : large).add(streams[name]);
    return entry(name, 2, { right: index + 1 < names.length ? index + 2 : FREE, start, size });
  });
  const root = entry("Root Entry", 5, { child: 1, start: large.add(small.bytes()), size: small.bytes().length });
  const unused = Array(3 - entries.length % 4).fill(Buffer.concat([Buffer.alloc(68), u32(FREE, FREE, FREE)], 128));
  const [smallTable, directory] = [large.add(small.table()), large.add(Buffer.concat([root, ...entries, ...unused]))];
  const table = large.next.push(TABLE) - 1;
  const header = Buffer.concat([
    Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex")], 24),
    u16(0x3e, 3, 0xfffe, 9, 6, 0, 0, 0),
    u32(0, 1, directory, 0, 4096, smallTable, 1, END, 0, table, ...Array(108).fill(FREE)),
  ]);
  return new Uint8Array(Buffer.concat([header, large.bytes(), large.table()]));
}

const record = (type, options, ...content) =>
  Buffer.concat([u16(options, type), u32(Buffer.concat(content).length), ...content]);
const container = (type, ...content) => record(type, 15, ...content);
const fontRecord = (name) => Buffer.concat([Buffer.of(39 + 2 * name.length), Buffer.alloc(39), wide(name)]);
const pictureRecord = (png) => record(0xf01e, 0x6e00, Buffer.alloc(17), png);

/** Paragraphs end in `\r`. `deleted` is a piece of the body that is a tracked deletion. */
export function doc(
  { body, deleted = "", raised = "", symbol = "", header = "", comment = "", box = "", picture, lists },
) {
  const [TEXT_AT, PAGE_AT] = [1024, 4096];
  const stories = [body, "", header, "", comment && `\x05${comment}`, "", box];
  const text = stories.join("");
  const main = Buffer.alloc(PAGE_AT + 512);
  main.set(u16(0xa5ec, 0xc1, 0, 0x409, 0, 0x200));
  for (const [at, count] of [[0x20, 14], [0x3e, 22], [0x98, 93]]) main.writeUInt16LE(count, at);
  main.set(u32(...stories.map(({ length }) => length)), 0x4c);
  main.set(wide(text), TEXT_AT);

  const marked = deleted || raised || symbol;
  const [start, end] = [TEXT_AT + 2 * body.indexOf(marked), TEXT_AT + 2 * text.length];
  main.set([...u32(TEXT_AT, start, start + 2 * marked.length, end), 0, marked ? 100 : 0, 0], PAGE_AT);
  main.set(symbol ? [4, ...u16(0x4a4f, 1)] : [3, ...u16(raised ? 0x2a48 : 0x0800), 1], PAGE_AT + 200);
  main[PAGE_AT + 511] = 3;

  const tables = [
    [0x1a2, Buffer.concat([Buffer.from([2]), u32(16, 0, text.length), u16(0), u32(TEXT_AT), u16(0)])],
    [0xfa, u32(TEXT_AT, end, PAGE_AT / 512)],
    [0xba, Buffer.concat([u32(0, 1), Buffer.alloc(30)])],
    [0x1ba, Buffer.concat([u16(3), wide("Ann")])],
    [0x112, Buffer.concat([u16(2, 0), ...["Times\0", "Symbol\0"].map(fontRecord)])],
    ...lists ? [[0x2ea, u32(0)]] : [],
  ];
  let offset = 0;
  for (const [at, bytes] of tables) {
    main.set(u32(offset, bytes.length), at);
    offset += bytes.length;
  }
  return compound({
    WordDocument: Buffer.concat([main, ...picture ? [pictureRecord(picture)] : []]),
    "1Table": Buffer.concat(tables.map(([, bytes]) => bytes)),
  });
}

/** One slide. */
export function ppt({ title, body, picture }) {
  const texts = [title, body].flatMap((text, type) => [record(3999, 0, u32(type)), record(4000, 0, wide(text))]);
  const document = container(1000, container(4080, record(1011, 0, u32(2, 0, 2, 256, 0)), ...texts));
  const slide = container(1006, record(1007, 2, Buffer.alloc(24)));
  const directory = record(6002, 0, u32(2 << 20 | 1, 0, document.length));
  const directoryAt = document.length + slide.length;
  const edit = record(4085, 0, u32(256, 0x03000000, 0, directoryAt, 1, 3, 1));
  return compound({
    "PowerPoint Document": Buffer.concat([document, slide, directory, edit]),
    "Current User": record(4086, 0, u32(20, 0xe391c05f, directoryAt + directory.length), u16(0, 0x3f4, 3, 0), u32(8)),
    ...picture && { Pictures: pictureRecord(picture) },
  });
}
