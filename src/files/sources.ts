// From what the model named to an open, authorized source.
import type { CursorRecord } from "../state/records.ts";
import { orAbort, pacer } from "../base/abort.ts";
import { MIB } from "../base/limits.ts";
import type { CallOptions, CoreOptions, Settings } from "../tool/options.ts";
import * as failures from "../base/failures.ts";
import { codeOf, type OpenFile } from "./file_system.ts";
import { blobFile, bytesFile } from "./held.ts";
import { expandHome, isWindowsDevice, pathsFor } from "./paths.ts";
import { createPermit } from "./permissions.ts";
import { ANCHOR_BYTES, HEAD_BYTES, readUpTo, type Source, toReadError, URI_PREFIX } from "./source.ts";

export interface Sources {
  /** Opens a path or a blob's URI. */
  open(filePath: string, options: CallOptions): Promise<Source>;
  /** Opens the source of a cursor, if it is still the same file. */
  reopen(record: CursorRecord, options: CallOptions): Promise<Source>;
  /** Throws unless the source may be read, without opening it. */
  authorize(name: string, options: CallOptions): Promise<void>;
}

const BLOB_KEY = /^(?=.{1,512}$)[\w:-]+(\.[\w:-]+)*$/;
const MAX_PATH_LENGTH = 32_767;
/** A file that is being replaced may slip away between the check and the open; each try checks afresh. */
const OPEN_TRIES = 4;
/** Files such as those in /proc report no size, so they are read whole, up to this. */
const MAX_UNSIZED_BYTES = 16 * MIB;

async function withHead(source: Omit<Source, "head">, headBytes: number): Promise<Source> {
  const { name, file } = source;
  const wanted = file.size > HEAD_BYTES ? headBytes : file.size || HEAD_BYTES;
  let head = file.size || file.readAt ? await readUpTo(source, 0, wanted) : new Uint8Array();
  if (file.size === 0 && head.length === wanted) head = await readUpTo(source, 0, MAX_UNSIZED_BYTES + 1);
  if (head.length > MAX_UNSIZED_BYTES) throw failures.tooLarge(name, "a file of no size", head.length, head.length - 1);
  if (file.size > HEAD_BYTES && head.length === wanted) return { ...source, head };

  // All of it is here, and from now on it cannot change underneath.
  const settled = file.settled && head.length === file.size;
  await file.close();
  const held = bytesFile(head, { identity: file.identity, version: file.version, settled });
  return { ...source, head, file: held, cacheKey: settled ? source.cacheKey : undefined };
}

export function createSources(
  { fileSystem, blobs, permissions = {}, cwd, home }: CoreOptions,
  { pause }: Settings,
): Sources {
  const paths = pathsFor(fileSystem.windows);
  const base = cwd ?? (paths.windows ? "C:\\" : "/");
  const permit = createPermit(permissions, fileSystem, { paths, cwd: base, home });

  function absolute(filePath: string): string {
    const path = expandHome(filePath, home, paths);
    if (path === undefined) throw failures.noHome();
    if (path.length > MAX_PATH_LENGTH) throw failures.badField("file_path");
    if (paths.isAbsolute(path)) return paths.resolve(base, path);
    // A URL is no relative path, and joining it to the working directory would mislead.
    throw failures.relativePath(path, /^[a-z][\w+-]+:\//i.test(path) ? undefined : cwd && paths.resolve(cwd, path));
  }

  const nameOf = (filePath: string): string => filePath.startsWith(URI_PREFIX) ? filePath : absolute(filePath);

  async function permitted(path: string, options: CallOptions): Promise<string> {
    if (paths.windows && isWindowsDevice(path)) throw failures.notAFile(path, "device");
    return await permit.realPath(path, options);
  }

  async function openFile(path: string, options: CallOptions): Promise<OpenFile | undefined> {
    for (let tries = 1;; tries++) {
      try {
        const opened = await fileSystem.open(await permitted(path, options), { signal: options.signal });
        if (typeof opened === "string") throw failures.notAFile(path, opened);
        return opened;
      } catch (error) {
        if (codeOf(error) !== "ESTALE" || tries === OPEN_TRIES) throw error;
      }
    }
  }

  async function openBlob(key: string, { conversation, signal }: CallOptions): Promise<OpenFile> {
    const blob = BLOB_KEY.test(key) && await orAbort(blobs?.open(key, { conversation, signal }), signal);
    if (!blob) throw failures.blobNotFound(key);
    // Spilled output does not change in place, so within one cursor chain its size tells its versions apart.
    return blobFile(blob, { identity: "", version: "", settled: true });
  }

  async function find(name: string, options: CallOptions, headBytes = HEAD_BYTES): Promise<Source | undefined> {
    const { signal } = options;
    const isBlob = name.startsWith(URI_PREFIX);
    let file: OpenFile | undefined;
    try {
      file = await (isBlob ? openBlob(name.slice(URI_PREFIX.length), options) : openFile(name, options));
      if (!file) return undefined;
      const cacheKey = file.settled && !isBlob
        ? JSON.stringify([name, file.identity, file.version, file.size])
        : undefined;
      return await withHead({
        name,
        file,
        cacheKey,
        owner: isBlob ? options.conversation : undefined,
        signal,
        pace: pacer(pause, signal),
      }, headBytes);
    } catch (error) {
      await file?.close();
      throw toReadError(name, error);
    }
  }

  async function findLookAlike(path: string, options: CallOptions): Promise<Source> {
    const { lookAlikes, suggestions } = await import("./suggest.ts");
    const pace = pacer(pause, options.signal);
    const search = { fileSystem, paths, cwd, pace, permit: (other: string) => permit.realPath(other, options) };
    const alike = await lookAlikes(path, search);
    const source = alike.length === 1 && await find(alike[0], options);
    if (source) return { ...source, renamed: true };
    throw failures.notFound(path, alike.length ? alike : await suggestions(path, search));
  }

  return {
    async open(filePath, options) {
      const name = nameOf(filePath);
      return await find(name, options) ?? findLookAlike(name, options);
    },

    async reopen(record, options) {
      // The format is known, so only the fingerprint needs the head.
      const source = await find(nameOf(record.source), options, ANCHOR_BYTES);
      if (source?.file.identity === record.identity && source.file.size >= record.size) return source;
      await source?.file.close();
      throw failures.changedSinceCursor(record);
    },

    async authorize(name, options) {
      if (!name.startsWith(URI_PREFIX)) await permitted(absolute(name), options);
    },
  };
}
