// Archives for tests. bzip2, xz and 7z have no writer on every runtime, so theirs are what the commands wrote.
import { Buffer } from "node:buffer";

const written = (base64) => () => new Uint8Array(Buffer.from(base64, "base64"));

/** `seq 1 3 | bzip2` */
export const bzip2Of123 = written("QlpoOTFBWSZTWRJdn4oAAAHIAAAQOAAgACGaaDNNHLeLuSKcKEgJLs/FAA==");
/** `seq 1 3 | xz` */
export const xzOf123 = written(
  "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAFMQoyCjMKAAAA48Gxflu4V04AAR4GwS+kHR+2830BAAAAAARZWg==",
);
/** `seq 1 3 | zstd` */
export const zstdOf123 = written("KLUv/QRYMQAAMQoyCjMKuwiheA==");
/** `7z a` of a file `é.txt` that holds `seq 1 3`. */
export const sevenZipOf123 = written(
  "N3q8ryccAAS6S5xJCgAAAAAAAABGAAAAAAAAANxqSKwBAAUxCjIKMwoAAQQGAAEJCgAHCwEAASEhAQAMBgAICgHYVF93AAAFARkMAAAAAAAAAAAAAAAAEQ0A6QAuAHQAeAB0AAAAFQYBACCApIEAAA==",
);
/** Two files named `a`, "old" and then "new", by `7z rn`. */
export const sevenZipOfOneName = written(
  "N3q8ryccAAQVr0vEWwAAAAAAAAAgAAAAAAAAAM/Jii0BAAdvbGQKbmV3CgAAAIEzB64PzpwGxQkqrtOqhSYoExi7AyVnHGlMkoF0c7pmPA6mtIdqu/aCyZAMbhCGRVspBe95sAWDXsC4M6ZgNCLyEELrDizFvE7jjAAAFwYMAQlPAAcLAQABIwMBAQVdABAAAAxeCgErnoKZAAA=",
);

export const joined = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));

export function tarHeader(name, size, { type = "0", target = "" } = {}) {
  const header = Buffer.alloc(512);
  header.write(name, 0, 100);
  header.write(size.toString(8).padStart(11, "0"), 124);
  header.write(`        ${type}${target}`, 148);
  header.write("ustar\x0000", 257);
  header.write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

/** A tar of `[name, content, { type, target }]` entries. */
export function tar(...entries) {
  const blocks = entries.flatMap(([name, content = "", options]) => {
    const bytes = Buffer.from(content);
    return [tarHeader(name, bytes.length, options), bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return joined(...blocks, Buffer.alloc(1024));
}

/** The same files as if they were remote. `cost` counts what is fetched. */
export function metered(fileSystem, cost) {
  return {
    async open(path, options) {
      const file = await fileSystem.open(path, options);
      if (typeof file !== "object") return file;
      const stream = (start, end) => {
        cost.bytes += Math.min(end, file.size) - start;
        return file.stream(start, end);
      };
      return { ...file, remote: true, settled: true, readAt: undefined, stream };
    },
  };
}
