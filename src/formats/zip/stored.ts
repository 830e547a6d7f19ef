// Writes a zip with no compression, for a library that takes nothing else.
import { crc32 } from "node:zlib";
import { be16, be32, concat } from "../../base/bytes.ts";
import { utf8 } from "../../base/utf8.ts";

/** More would need Zip64. */
export const MAX_STORED_FILES = 0xfffe;
const [VERSION, UTF8_NAMES] = [20, 0x800];

const le16 = (...values: number[]): number[] => values.flatMap((value) => be16(value).reverse());
const le32 = (...values: number[]): number[] => values.flatMap((value) => be32(value).reverse());

export function storedZip(files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const [body, records]: ArrayLike<number>[][] = [[], []];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = utf8(path);
    const facts = [
      ...le16(VERSION, UTF8_NAMES, 0, 0, 0),
      ...le32(crc32(bytes), bytes.length, bytes.length),
      ...le16(name.length, 0),
    ];
    const header = concat([le32(0x04034b50), facts, name]);
    body.push(header, bytes);
    records.push(le32(0x02014b50), le16(VERSION), facts, le16(0, 0, 0), le32(0, offset), name);
    offset += header.length + bytes.length;
  }
  const directory = concat(records);
  const end = [le32(0x06054b50), le16(0, 0, files.size, files.size), le32(directory.length, offset), le16(0)];
  return concat([...body, directory, ...end]);
}
