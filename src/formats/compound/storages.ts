// An OLE compound file: folders and files in one, which it calls storages and streams. It is checked whole, since one
// wrong byte can make a chain of sectors or entries loop.
import { viewOf } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";

const ENTRY_SIZE = 128;
const MINI_SECTOR_SIZE = 64;
/** A shorter stream lies in the small sectors that the root's own stream is cut into. */
const MINI_STREAM_LIMIT = 4096;
/** The header lists this many sectors of the allocation table, and a chain of sectors lists the rest. */
const LISTED_IN_HEADER = 109;
const STREAM = 2;
/** Where an entry gives its child. */
const CHILD = 76;

/** Names are in lower case. */
export interface Storage {
  streams: Map<string, () => Uint8Array>;
  storages: Map<string, Storage>;
  /** The number of the entry that leads to all that it holds. */
  child: number;
  /** The bytes in its streams, at any depth. */
  size: number;
}

const sectorSizeOf = (bytes: Uint8Array): number => bytes[30] === 12 ? 4096 : 512;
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

export function rootStorage(bytes: Uint8Array): Storage {
  if (bytes.length < 512) throw broken();
  const header = viewOf(bytes);
  const sectorSize = sectorSizeOf(bytes);
  const large = new Sectors(bytes.subarray(sectorSize), sectorSize);
  large.table = allocationTable(header, large);
  const directory = large.join(large.chain(header.getInt32(48, true), ENTRY_SIZE));
  const field = (id: number, offset: number): number => viewOf(directory).getInt32(id * ENTRY_SIZE + offset, true);
  const small = new Sectors(large.join(large.chain(field(0, 116))), MINI_SECTOR_SIZE);
  if (header.getInt32(64, true) > 0) small.table = viewOf(large.join(large.chain(header.getInt32(60, true))));

  const storageAt = (id: number): Storage => ({
    streams: new Map(),
    storages: new Map(),
    child: field(id, CHILD),
    size: 0,
  });
  const root = storageAt(0);
  const nested: [inner: Storage, outer: Storage][] = [];
  const seen = new Set([0]);
  const decoder = new TextDecoder("utf-16le");
  const waiting = [{ id: root.child, parent: root }];
  for (const { id, parent } of waiting) {
    if (id === -1) continue;
    if (id < 0 || id * ENTRY_SIZE >= directory.length || seen.has(id)) throw broken();
    seen.add(id);
    waiting.push({ id: field(id, 68), parent }, { id: field(id, 72), parent });
    const entry = directory.subarray(id * ENTRY_SIZE);
    const name = decoder.decode(entry.subarray(0, 64)).split("\0")[0].toLowerCase();
    if (entry[66] === STREAM) {
      const size = field(id, 120) >>> 0;
      const sectors = size < MINI_STREAM_LIMIT ? small : large;
      const chain = size === 0 ? [] : sectors.chain(field(id, 116), size);
      parent.streams.set(name, () => sectors.join(chain).subarray(0, size));
      parent.size += size;
    } else {
      const storage = storageAt(id);
      parent.storages.set(name, storage);
      nested.push([storage, parent]);
      waiting.push({ id: storage.child, parent: storage });
    }
  }
  for (const [inner, outer] of nested.reverse()) outer.size += inner.size;
  return root;
}

/** A copy of a checked file whose root holds what one of its storages does, given by that storage's `child`. */
export function withRoot(bytes: Uint8Array, child: number): Uint8Array {
  const copy = new Uint8Array(bytes);
  const view = viewOf(copy);
  view.setInt32((view.getInt32(48, true) + 1) * sectorSizeOf(copy) + CHILD, child, true);
  return copy;
}
