// The streams at the top of an OLE compound file. Only what is asked for is read, and no chain outruns the file.
import { viewOf } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { RangeReader } from "../zip/ranges.ts";

/** Where some of a stream's bytes lie in the file. */
export interface Extent {
  start: number;
  end: number;
}

/** By their names in lower case, each as the function that finds its extents. */
export type Streams = Map<string, () => Promise<Extent[]>>;

/** Turns an offset in a stream into one in what holds the stream. */
type Locator = (offset: number) => Promise<number>;

const ENTRY_SIZE = 128;
/** Sector and entry numbers from here up mean "none". */
const NONE = 0xfffffffa;
/** The header lists this many sectors of the allocation table, and a chain of sectors lists the rest. */
const LISTED_IN_HEADER = 109;
/** Streams under `below` bytes lie in small sectors, inside the root's own stream. */
const SMALL = { below: 4096, sector: 64 };

export async function topStreams(read: RangeReader, size: number): Promise<Streams> {
  const pastEnd = (): Error => invalidDocument("its directory points past its end");
  async function bytesAt(start: number, length: number): Promise<DataView> {
    const bytes = await read(start, start + length);
    if (bytes.length < length) throw pastEnd();
    return viewOf(bytes);
  }
  const numberAt = async (start: number): Promise<number> => (await bytesAt(start, 4)).getUint32(0, true);

  /** A chain is followed only as far as it is needed. */
  function chain(first: number, unit: number, next: (sector: number) => Promise<number>): Locator {
    const sectors = [first];
    return async (offset) => {
      if (offset > size) throw pastEnd();
      const index = Math.floor(offset / unit);
      while (sectors.length <= index) sectors.push(await next(sectors.at(-1)!));
      return sectors[index] * unit + offset % unit;
    };
  }

  const header = await bytesAt(0, 76);
  const sector = header.getUint16(30, true) === 12 ? 4096 : 512;
  const listed = sector / 4 - 1;
  const list = chain(header.getUint32(68, true), sector, (number) => numberAt((number + 2) * sector - 4));
  async function nextSector(number: number): Promise<number> {
    const index = Math.floor(4 * number / sector);
    const rest = index - LISTED_IN_HEADER;
    const at = rest < 0
      ? 76 + 4 * index
      : sector + await list(Math.floor(rest / listed) * sector + 4 * (rest % listed));
    return await numberAt((await numberAt(at) + 1) * sector + 4 * number % sector);
  }
  /** Sectors are counted from after the header, which takes the room of one. */
  function large(first: number): Locator {
    const locate = chain(first, sector, nextSector);
    return async (offset) => sector + await locate(offset);
  }

  const directory = large(header.getUint32(48, true));
  const entryAt = async (id: number): Promise<DataView> => await bytesAt(await directory(id * ENTRY_SIZE), ENTRY_SIZE);
  const root = await entryAt(0);
  const [smallTable, smallStore] = [large(header.getUint32(60, true)), large(root.getUint32(116, true))];
  function small(first: number): Locator {
    const locate = chain(first, SMALL.sector, async (number) => await numberAt(await smallTable(4 * number)));
    return async (offset) => await smallStore(await locate(offset));
  }

  async function extentsOf(entry: DataView): Promise<Extent[]> {
    const [first, length] = [entry.getUint32(116, true), entry.getUint32(120, true)];
    const [locate, unit] = length < SMALL.below ? [small(first), SMALL.sector] : [large(first), sector];
    const extents: Extent[] = [];
    for (let offset = 0; offset < length; offset += unit) {
      const start = await locate(offset);
      extents.push({ start, end: start + Math.min(unit, length - offset) });
    }
    return extents;
  }

  // The root's children form a binary tree. A set visits what is added to it, and each only once.
  const streams: Streams = new Map();
  const ids = new Set([root.getUint32(76, true)]);
  const decoder = new TextDecoder("utf-16le");
  for (const id of ids) {
    if (id >= NONE) continue;
    const entry = await entryAt(id);
    const [name] = decoder.decode(new Uint8Array(entry.buffer, entry.byteOffset, 64)).split("\0");
    streams.set(name.toLowerCase(), () => extentsOf(entry));
    ids.add(entry.getUint32(68, true)).add(entry.getUint32(72, true));
  }
  return streams;
}
