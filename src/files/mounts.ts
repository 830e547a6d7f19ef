import type { FileSystem } from "./file_system.ts";
import { byAbsolutePath, childrenOf } from "./memory.ts";
import { pathsFor } from "./paths.ts";

/**
 * Joins POSIX-style file systems under path prefixes; the longest prefix wins. Each sees the path below its prefix,
 * as `/`, `/a.txt` and so on.
 */
export function mountFiles(mounts: Record<string, FileSystem>): FileSystem {
  const { resolve } = pathsFor();
  const table = byAbsolutePath(mounts);
  const prefixes = [...table.keys()].sort((a, b) => b.length - a.length);

  function locate(path: string): { prefix: string; inner: string; mounted: FileSystem } | undefined {
    const prefix = prefixes.find((prefix) => prefix === "/" || prefix === path || path.startsWith(`${prefix}/`));
    if (prefix === undefined) return undefined;
    return { prefix, inner: resolve("/", `./${path.slice(prefix.length)}`), mounted: table.get(prefix)! };
  }

  return {
    async realPath(path) {
      const found = locate(path);
      return found?.mounted.realPath ? resolve(found.prefix, `.${await found.mounted.realPath(found.inner)}`) : path;
    },
    async open(path, options) {
      if (table.has(path) || childrenOf(path, prefixes).length) return "directory";
      const found = locate(path);
      return await found?.mounted.open(found.inner, options);
    },
    async list(directory) {
      const found = locate(directory);
      return [...childrenOf(directory, prefixes), ...await found?.mounted.list?.(found.inner) ?? []];
    },
  };
}
