import { utf8 } from "../base/utf8.ts";
import { fileError, type FileSystem, lazyStream } from "./file_system.ts";

/** The part of Cloudflare's `R2Bucket` that the file system uses. */
export interface R2BucketLike {
  /** Reads an object's metadata. */
  head(key: string): Promise<{ size: number; etag: string } | null>;
  /** Reads a range of an object. There is no body if the ETag differs. */
  get(
    key: string,
    options: { range: { offset: number; length: number }; onlyIf: { etagMatches: string } },
  ): Promise<{ etag: string; body?: unknown } | null>;
  /** Lists one level of keys. */
  list(
    options: { prefix: string; delimiter: string; limit: number },
  ): Promise<{ objects: { key: string }[]; delimitedPrefixes: string[] }>;
}

const MAX_KEY_BYTES = 1024;

/** The objects of an R2 bucket: `/a/b.txt` is the key `a/b.txt`, below the folder `prefix` if one is given. */
export function r2Files(bucket: R2BucketLike, options: { prefix?: string } = {}): FileSystem {
  const { prefix = "", ...unknown } = options;
  // A prefix that went unnoticed would open the whole bucket.
  if (typeof prefix !== "string" || Object.keys(unknown).length) {
    throw new TypeError("The options of r2Files must be { prefix }, with a string.");
  }
  const folder = (key: string): string => key && key.replace(/\/?$/, "/");
  const keyOf = (path: string): string => folder(prefix) + path.slice(1);

  async function list(directory: string, limit = 1000): Promise<string[]> {
    const start = folder(keyOf(directory));
    const { objects, delimitedPrefixes } = await bucket.list({ prefix: start, delimiter: "/", limit });
    const keys = [...objects.map(({ key }) => key), ...delimitedPrefixes];
    return keys.map((key) => key.slice(start.length).replace(/\/$/, ""));
  }

  return {
    async open(path) {
      if (path === "/") return "directory";
      const key = keyOf(path);
      if (utf8(key).length > MAX_KEY_BYTES) return undefined;
      const object = await bucket.head(key);
      if (!object) return (await list(path, 1)).length ? "directory" : undefined;
      return {
        size: object.size,
        identity: "",
        version: object.etag,
        settled: true,
        remote: true,
        stream: (start, end) =>
          lazyStream(async () => {
            const range = { offset: start, length: end - start };
            const part = await bucket.get(key, { range, onlyIf: { etagMatches: object.etag } });
            if (!part?.body) throw fileError("ESTALE", "The object changed.");
            return part.body as ReadableStream<Uint8Array>;
          }),
        close() {},
      };
    },
    list: (directory) => list(directory),
  };
}
