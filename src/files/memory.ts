import { utf8 } from "../base/utf8.ts";
import type { FileSystem } from "./file_system.ts";
import { blobFile, bytesFile } from "./held.ts";
import { pathsFor } from "./paths.ts";

/** The names directly inside `directory`, among absolute paths. */
export function childrenOf(directory: string, paths: Iterable<string>): string[] {
  const prefix = directory === "/" ? "/" : `${directory}/`;
  const below = [...paths].filter((path) => path.startsWith(prefix) && path !== prefix);
  return [...new Set(below.map((path) => path.slice(prefix.length).split("/")[0]))];
}

/** The same table with normalized keys, which must be absolute. */
export function byAbsolutePath<T>(table: Record<string, T>): Map<string, T> {
  const { isAbsolute, resolve } = pathsFor();
  return new Map(
    Object.entries(table).map(([path, value]) => {
      if (!isAbsolute(path)) throw new TypeError(`${JSON.stringify(path)} must be an absolute path; start it with /.`);
      return [resolve("/", path), value];
    }),
  );
}

/**
 * A file system of the given files, by absolute path. Bytes are not copied, so do not change them afterwards.
 *
 * @example
 * ```ts
 * import { createReadTool, memoryFiles } from "@theus/read/deno";
 *
 * const tool = createReadTool({ fileSystem: memoryFiles({ "/data/a.txt": "hello" }) });
 * console.log(await tool.call({ file_path: "/data/a.txt" }));
 * ```
 */
export function memoryFiles(files: Record<string, string | Uint8Array | Blob>): FileSystem {
  const table = byAbsolutePath(files);
  const stamp = { identity: "", version: "", settled: true };
  return {
    open(path) {
      let content = table.get(path);
      if (content === undefined) {
        return Promise.resolve(childrenOf(path, table.keys()).length ? "directory" : undefined);
      }
      if (typeof content === "string") table.set(path, content = utf8(content));
      // Another process may hold other content under this path, so a cursor must not take the version on trust.
      stamp.version ||= crypto.randomUUID();
      return Promise.resolve(content instanceof Uint8Array ? bytesFile(content, stamp) : blobFile(content, stamp));
    },
    list: (directory) => Promise.resolve(childrenOf(directory, table.keys())),
  };
}
