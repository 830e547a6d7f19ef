// Zip files for tests.
import { Buffer } from "node:buffer";
import { crc32, deflateRawSync } from "node:zlib";

function fields(...sized) {
  return Buffer.concat(sized.map(([size, value]) => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return bytes;
  }));
}

/**
 * A zip of `{ name: content }`. A content is a string, bytes, or `{ content, stored, ...lies }`, where the lies replace
 * what the headers would say: `size`, `crc`, `method`, `flags`, and `data` for the bytes as they are stored.
 */
export function zip(files) {
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, given] of Object.entries(files)) {
    const entry = typeof given === "string" || given instanceof Uint8Array ? { content: given } : given;
    const name = Buffer.from(path);
    const content = Buffer.from(entry.content ?? "");
    const data = entry.data ?? (entry.stored ? content : deflateRawSync(content));
    const { size = content.length, crc = crc32(content), method = entry.stored ? 0 : 8, flags = 0x800 } = entry;
    const common = Buffer.concat([
      fields([2, 20], [2, flags], [2, method], [2, 0], [2, 0x21]),
      fields([4, crc], [4, data.length], [4, size], [2, name.length], [2, 0]),
    ]);
    const body = Buffer.concat([fields([4, 0x04034b50]), common, name, data]);
    directory.push(fields([4, 0x02014b50], [2, 20]), common, Buffer.alloc(10), fields([4, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const count = bodies.length & 0xffff;
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return new Uint8Array(Buffer.concat([...bodies, listing, end]));
}
