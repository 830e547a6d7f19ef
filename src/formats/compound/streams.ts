// An OLE compound file, checked whole. The libraries that read these trust their chains of sectors, and one wrong byte
// can make a loop that fills the heap and ends the process.
import { viewOf } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";

const ENTRY_SIZE = 128;
const MINI_SECTOR_SIZE = 64;
/** A shorter stream lies in the small sectors that the root's own stream is cut into. */
const MINI_STREAM_LIMIT = 4096;
/** The header lists this many sectors of the allocation table, and a chain of sectors lists the rest. */
const LISTED_IN_HEADER = 109;
const STREAM = 2;

const broken = (): Error => invalidDocument("its sectors are out of order or missing");

/** Sectors of one size, and the table that gives the one after each. A negative number ends a chain. */
class Sectors {
  /** How many more may be visited. Chains share none, so this runs out only if one loops. */
  #left: number;
  readonly #bytes: Uint8Array;
  readonly #size: number;
  table: DataView = new DataView(new ArrayBuffer(0));

  constructor(bytes: Uint8Array, size: number) {
    this.#bytes = bytes;
    this.#size = size;
    this.#left = 2 * Math.ceil(bytes.length / size);
  }

  visit(sector: number): number {
    if (sector < 0 || sector * this.#size >= this.#bytes.length || this.#left-- === 0) throw broken();
    return sector;
  }

  /** The chain from `first`, which must hold at least `length` bytes. */
  chain(first: number, length = 0): number[] {
    const sectors: number[] = [];
    for (let at = first; at >= 0; at = at * 4 < this.table.byteLength ? this.table.getInt32(at * 4, true) : -1) {
      sectors.push(this.visit(at));
    }
    if (sectors.length * this.#size < length) throw broken();
    return sectors;
  }

  join(sectors: number[]): Uint8Array {
    const joined = new Uint8Array(sectors.length * this.#size);
    for (const [index, at] of sectors.entries()) {
      joined.set(this.#bytes.subarray(at * this.#size, (at + 1) * this.#size), index * this.#size);
    }
    return joined;
  }
}

function allocationTable(header: DataView, sectors: Sectors): DataView {
  const listed: number[] = [];
  let list = new DataView(header.buffer, header.byteOffset + 76, 4 * LISTED_IN_HEADER);
  let next = header.getInt32(68, true);
  for (let at = 0; listed.length < header.getUint32(44, true); at += 4) {
    if (at === list.byteLength) {
      const more = viewOf(sectors.join([sectors.visit(next)]));
      next = more.getInt32(more.byteLength - 4, true);
      [list, at] = [new DataView(more.buffer, 0, more.byteLength - 4), 0];
    }
    listed.push(sectors.visit(list.getInt32(at, true)));
  }
  return viewOf(sectors.join(listed));
}

/** Checks every stream, and gives a way to read each of those at the top, by its name in lower case. */
export function compoundStreams(bytes: Uint8Array): Map<string, () => Uint8Array> {
  if (bytes.length < 512) throw broken();
  const header = viewOf(bytes);
  const sectorSize = bytes[30] === 12 ? 4096 : 512;
  const large = new Sectors(bytes.subarray(sectorSize), sectorSize);
  large.table = allocationTable(header, large);
  const directory = large.join(large.chain(header.getInt32(48, true), ENTRY_SIZE));
  const field = (id: number, offset: number): number => viewOf(directory).getInt32(id * ENTRY_SIZE + offset, true);
  const small = new Sectors(large.join(large.chain(field(0, 116))), MINI_SECTOR_SIZE);
  if (header.getInt32(64, true) > bytes.length / sectorSize) throw broken();
  if (header.getInt32(64, true) > 0) small.table = viewOf(large.join(large.chain(header.getInt32(60, true))));

  const streams = new Map<string, () => Uint8Array>();
  const seen = new Set([0]);
  const waiting = [{ id: field(0, 76), isTop: true }];
  for (const { id, isTop } of waiting) {
    if (id === -1) continue;
    if (id < 0 || id * ENTRY_SIZE >= directory.length || seen.has(id)) throw broken();
    seen.add(id);
    waiting.push({ id: field(id, 68), isTop }, { id: field(id, 72), isTop });
    const entry = directory.subarray(id * ENTRY_SIZE);
    if (entry[66] !== STREAM) {
      waiting.push({ id: field(id, 76), isTop: false });
      continue;
    }
    const size = field(id, 120) >>> 0;
    const sectors = size < MINI_STREAM_LIMIT ? small : large;
    const chain = size === 0 ? [] : sectors.chain(field(id, 116), size);
    const [name] = new TextDecoder("utf-16le").decode(entry.subarray(0, 64)).split("\0");
    if (isTop) streams.set(name.toLowerCase(), () => sectors.join(chain).subarray(0, size));
  }
  return streams;
}
