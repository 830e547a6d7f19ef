// The properties of an Outlook message, recipient or attachment, by their numbers in MS-OXPROPS.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { viewOf } from "../../base/bytes.ts";
import type { Storage } from "../compound/storages.ts";

const FIXED_ENTRY_SIZE = 16;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const FIRST_NAMED = 0x8000;

/** The name of the stream or storage that holds a property of a type. */
export const entryName = (id: number, type: string): string => `__substg1.0_${id.toString(16).padStart(4, "0")}${type}`;

export class Properties {
  /** The encoding of texts that are not Unicode. */
  encoding: string;
  readonly #storage: Storage;
  /** The eight bytes of each value that has a fixed size. */
  readonly #fixed = new Map<number, DataView>();

  constructor(storage: Storage, encoding = "windows-1252") {
    this.#storage = storage;
    this.encoding = encoding;
    const table = storage.streams.get("__properties_version1.0")?.() ?? new Uint8Array();
    // The header has 32 bytes at the top, and else 8. An attached mail's has 16 more, which read as property 0.
    const isTop = table.length % FIXED_ENTRY_SIZE === 0;
    for (let at = isTop ? 32 : 8; at + FIXED_ENTRY_SIZE <= table.length; at += FIXED_ENTRY_SIZE) {
      this.#fixed.set(viewOf(table).getUint16(at + 2, true), viewOf(table.subarray(at + 8, at + FIXED_ENTRY_SIZE)));
    }
  }

  bytes(id: number): Uint8Array | undefined {
    return this.#storage.streams.get(entryName(id, "0102"))?.();
  }

  text(id: number, encoding: string = this.encoding): string | undefined {
    const wide = this.#storage.streams.get(entryName(id, "001f"));
    const read = wide ?? this.#storage.streams.get(entryName(id, "001e"));
    return read && new TextDecoder(wide ? "utf-16le" : encoding).decode(read()).split("\0", 1)[0] || undefined;
  }

  number(id: number): number | undefined {
    return this.#fixed.get(id)?.getUint32(0, true);
  }

  time(id: number): string | undefined {
    const ticks = this.#fixed.get(id)?.getBigUint64(0, true);
    return ticks ? new Date(Number(ticks / 10_000n) - MS_FROM_1601_TO_1970).toUTCString() : undefined;
  }
}

/** Some properties have an id that differs from file to file. This gives it, or -1, from their lasting number. */
export function namedIds(root: Storage): (number: number) => number {
  const table = viewOf(
    root.storages.get("__nameid_version1.0")?.streams.get(entryName(3, "0102"))?.() ?? new Uint8Array(),
  );
  const ids = new Map<number, number>();
  for (let at = 0; at + 8 <= table.byteLength; at += 8) {
    const isNumbered = table.getUint8(at + 4) % 2 === 0;
    if (isNumbered) ids.set(table.getUint32(at, true), FIRST_NAMED + table.getUint16(at + 6, true));
  }
  return (number) => ids.get(number) ?? -1;
}
