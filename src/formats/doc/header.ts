// The header of a Word 97-2003 file, which says where its tables lie. Names and offsets are those of [MS-DOC].

export interface WordFile {
  /** The stream with the header, the text and its formatting. */
  main: Uint8Array;
  table(name: keyof typeof TABLES): Uint8Array;
}

const TABLES = {
  stshf: 0xa2,
  plcfandRef: 0xba,
  plcfBteChpx: 0xfa,
  sttbfFfn: 0x112,
  clx: 0x1a2,
  grpXstAtnOwners: 0x1ba,
  plfLfo: 0x2ea,
};
const WORD_97 = 0xc0;
const USES_TABLE_1 = 0x200;

/** Past the end of the bytes these give zeros, so that a damaged table ends a loop and no more. */
export const u16 = (bytes: Uint8Array, at: number): number => bytes[at] | bytes[at + 1] << 8;
export const u32 = (bytes: Uint8Array, at: number): number => u16(bytes, at) + u16(bytes, at + 2) * 0x10000;

/** It is `undefined` for a file from before Word 97. */
export function wordFile(main: Uint8Array, tables: [Uint8Array, Uint8Array]): WordFile | undefined {
  if (u16(main, 2) < WORD_97) return undefined;
  const stream = tables[u16(main, 10) & USES_TABLE_1 ? 1 : 0];
  return {
    main,
    table(name) {
      const start = u32(main, TABLES[name]);
      return stream.subarray(start, start + u32(main, TABLES[name] + 4));
    },
  };
}

/** The items of a table that has a position for each and one for the end, and then the items themselves. */
export function* itemsOf(
  table: Uint8Array,
  itemSize: number,
): Generator<{ from: number; to: number; item: Uint8Array }> {
  const count = Math.floor((table.length - 4) / (4 + itemSize));
  for (let index = 0; index < count; index++) {
    const at = 4 * (count + 1) + index * itemSize;
    yield { from: u32(table, 4 * index), to: u32(table, 4 * index + 4), item: table.subarray(at, at + itemSize) };
  }
}
