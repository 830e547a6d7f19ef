// Which program wrote an OLE compound file, from the names at the top of its directory. Only that is read, by range.
import { viewOf } from "../../base/bytes.ts";
import { documentPassword, invalidDocument } from "../../format/failures.ts";
import type { Probe } from "../../format/format.ts";
import { rangeReader } from "../zip/ranges.ts";
import type { CompoundKind } from "./kind.ts";

const STREAMS: [string, CompoundKind][] = [
  ["worddocument", "doc"],
  ["powerpoint document", "ppt"],
  ["workbook", "xls"],
  ["book", "xls"],
  ["__properties_version1.0", "msg"],
];

const ENTRY_SIZE = 128;
/** Sector and entry numbers from here up mean "none". */
const NONE = 0xfffffffa;
/** The header lists this many sectors of the allocation table, and a chain of sectors lists the rest. */
const LISTED_IN_HEADER = 109;

export async function compoundKind(probe: Probe): Promise<CompoundKind | undefined> {
  const names = await topNames(probe);
  if (names.has("encryptedpackage") || names.has("encryptedsummary")) throw documentPassword();
  return STREAMS.find(([name]) => names.has(name))?.[1];
}

async function topNames(probe: Probe): Promise<Set<string>> {
  const read = rangeReader(probe.file, probe.head);
  async function bytesAt(start: number, length: number): Promise<DataView> {
    await probe.pace();
    const bytes = await read(start, start + length);
    if (bytes.length < length) throw invalidDocument("its directory lies past its end");
    return viewOf(bytes);
  }
  const numberAt = async (start: number): Promise<number> => (await bytesAt(start, 4)).getUint32(0, true);

  const header = await bytesAt(0, 76);
  const sectorSize = header.getUint16(30, true) === 12 ? 4096 : 512;
  const perSector = sectorSize / 4;
  const startOf = (sector: number): number => (sector + 1) * sectorSize;

  /** The sector at an index of a chain, which is followed only as far as it is needed. */
  function chain(first: number, next: (sector: number) => Promise<number>): (index: number) => Promise<number> {
    const sectors = [first];
    return async (index) => {
      if (index * sectorSize > probe.file.size) throw invalidDocument("its directory lies past its end");
      while (sectors.length <= index) sectors.push(await next(sectors.at(-1)!));
      return sectors[index];
    };
  }
  const listSector = chain(header.getUint32(68, true), (sector) => numberAt(startOf(sector + 1) - 4));
  async function tableSector(index: number): Promise<number> {
    if (index < LISTED_IN_HEADER) return await numberAt(76 + 4 * index);
    const rest = index - LISTED_IN_HEADER;
    return await numberAt(startOf(await listSector(Math.floor(rest / (perSector - 1)))) + 4 * (rest % (perSector - 1)));
  }
  const directorySector = chain(header.getUint32(48, true), async (sector) => {
    return await numberAt(startOf(await tableSector(Math.floor(sector / perSector))) + 4 * (sector % perSector));
  });
  async function entryAt(id: number): Promise<DataView> {
    const offset = id * ENTRY_SIZE;
    return await bytesAt(
      startOf(await directorySector(Math.floor(offset / sectorSize))) + offset % sectorSize,
      ENTRY_SIZE,
    );
  }

  // The root's children form a binary tree. A set visits what is added to it, and each only once.
  const names = new Set<string>();
  const ids = new Set([(await entryAt(0)).getUint32(76, true)]);
  const decoder = new TextDecoder("utf-16le");
  for (const id of ids) {
    if (id >= NONE) continue;
    const entry = await entryAt(id);
    names.add(decoder.decode(new Uint8Array(entry.buffer, entry.byteOffset, 64)).split("\0")[0].toLowerCase());
    ids.add(entry.getUint32(68, true)).add(entry.getUint32(72, true));
  }
  return names;
}
