import { orAbort } from "../base/abort.ts";
import { ReadError } from "../base/errors.ts";
import { MIB } from "../base/limits.ts";
import { byteSize, quote } from "../base/quote.ts";
import { codeOf, type FileSystem, type OpenFile } from "./file_system.ts";
import { bytesFile } from "./held.ts";
import { pathsFor } from "./paths.ts";

/** What a sandbox says of a path. Node's `Stats` is one. */
export interface SandboxStats {
  /** The size in bytes. */
  size: number;
  /** When it was last written. With it, a file that has not changed is not fetched again for the next page. */
  mtime?: Date | number;
  /** Whether it is a directory. */
  isDirectory: boolean | (() => boolean);
  /** Whether it is a regular file. By default, all but a directory is. */
  isFile?: boolean | (() => boolean);
}

/** The calls that {@link sandboxFiles} makes. `node:fs/promises` has them. */
export interface Sandbox {
  /** Follows links. If nothing is there, it gives `undefined` or fails with the code `ENOENT`. */
  stat(path: string): Promise<SandboxStats | undefined>;
  /** The whole file, as bytes. */
  readFile(path: string): Promise<Uint8Array | ArrayBuffer>;
  /** The names in a directory, for listings and suggestions. */
  readdir?(path: string): Promise<string[]>;
  /** Resolves links. Without it, permission rules see only the path as it was given. */
  realpath?(path: string): Promise<string>;
}

/** A timestamp is trusted once it is this old, which allows for a sandbox whose clock is not ours. */
const SETTLE_MS = 60_000;

async function unlessAbsent<T>(call: () => Promise<T>): Promise<T | undefined> {
  try {
    return await call();
  } catch (error) {
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw error;
  }
}

function holds(stats: SandboxStats, name: "isDirectory" | "isFile"): boolean | undefined {
  const flag = stats[name];
  return typeof flag === "function" ? flag.call(stats) : flag;
}

function tooLarge(path: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, over the limit of ${byteSize(limit)} for a file in the ` +
    "sandbox. Copy the part you need to a smaller file, and read that.";
  return new ReadError("file_too_large", message);
}

/** Its version is a hash, so it is exact whatever the sandbox's clock does. */
async function fileOf(path: string, content: Uint8Array | ArrayBuffer): Promise<OpenFile> {
  if (typeof content === "string") throw new TypeError("A sandbox's readFile must give bytes, not text.");
  const bytes = (content instanceof Uint8Array ? content : new Uint8Array(content)) as Uint8Array<ArrayBuffer>;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return bytesFile(bytes, { identity: path, version: btoa(String.fromCharCode(...hash)), settled: true });
}

/**
 * The files of a sandbox that can only hand over whole files. One over `maxBytes` (default 64 MiB) is refused before it
 * is fetched.
 *
 * @example
 * ```ts
 * import { ok } from "node:assert";
 * import fs from "node:fs/promises";
 * import { createReadTool, sandboxFiles } from "@theus/read/deno";
 *
 * const tool = createReadTool({ fileSystem: sandboxFiles(fs) });
 * ok(!(await tool.call({ file_path: `${Deno.cwd()}/README.md` })).isError);
 * ```
 */
export function sandboxFiles(sandbox: Sandbox, { maxBytes = 64 * MIB }: { maxBytes?: number } = {}): FileSystem {
  const { dirname, basename, join } = pathsFor();
  /** The last settled file, which a cursor is likely to ask for next. */
  let last: { key: string; file: OpenFile } | undefined;

  async function realPath(path: string): Promise<string> {
    if (path === "/") return path;
    return await unlessAbsent(() => sandbox.realpath!(path)) ?? join(await realPath(dirname(path)), basename(path));
  }

  return {
    ...sandbox.realpath && { realPath },
    ...sandbox.readdir && { list: (directory: string) => sandbox.readdir!(directory) },
    async open(path, { signal }) {
      const stats = await orAbort(unlessAbsent(() => sandbox.stat(path)), signal);
      if (!stats) return undefined;
      if (holds(stats, "isDirectory")) return "directory";
      if (holds(stats, "isFile") === false) return "device";
      if (stats.size > maxBytes) throw tooLarge(path, stats.size, maxBytes);

      const written = Number(stats.mtime);
      const key = `${written} ${stats.size} ${path}`;
      if (last?.key === key) return last.file;
      // Some sandboxes give 0 for a time that they do not know.
      const settled = written > 0 && Date.now() - written > SETTLE_MS;
      const content = await orAbort(unlessAbsent(() => sandbox.readFile(path)), signal);
      if (content === undefined) return undefined;
      const file = await fileOf(path, content);
      if (settled) last = { key, file };
      return file;
    },
  };
}
