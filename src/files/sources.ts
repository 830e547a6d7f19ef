// From what the model named to an open, authorized source.
import { orAbort, pacer } from "../base/abort.ts";
import type { ReadError } from "../base/errors.ts";
import * as failures from "../base/failures.ts";
import type { CallOptions } from "../base/input.ts";
import { MIB } from "../base/limits.ts";
import { codeOf, type FileSystem, type OpenFile } from "./file_system.ts";
import { blobFile, bytesFile } from "./held.ts";
import { expandHome, isWindowsDevice, pathsFor } from "./paths.ts";
import { createPermit, type Permissions } from "./permissions.ts";
import { HEAD_BYTES, readUpTo, type Source, toReadError, URI_PREFIX } from "./source.ts";
import type { Search } from "./suggest.ts";

/** The host's spilled tool output, which the model reads as `tool-output:///<key>`. */
export interface Blobs {
  /** Returns the blob, or `undefined` if there is none. A key is never a path. */
  open(key: string, options: CallOptions): Promise<Blob | undefined>;
}

export interface SourceOptions {
  fileSystem: FileSystem;
  blobs?: Blobs;
  permissions?: Permissions;
  cwd?: string;
  home?: string;
  relativePaths?: boolean;
}

export interface Sources {
  /** Opens a path or a blob's URI, or the one file that a pasted or mistyped path can mean. */
  open(filePath: string, options: CallOptions): Promise<Source>;
  /** Opens exactly what an earlier result named, if it is still there. */
  reopen(name: string, options: CallOptions): Promise<Source | undefined>;
  /** Opens the file whose real path is the source's plus `suffix`, if there is one. */
  openBeside(source: Source, suffix: string, options: CallOptions): Promise<OpenFile | undefined>;
  /** Throws unless the source may be read, without opening it. */
  authorize(name: string, options: CallOptions): Promise<void>;
  /** Throws unless a member of the source may be read. */
  authorizeMember(source: Source, member: string, options: CallOptions): Promise<void>;
  /** Throws if a member starts as a secret. */
  checkMemberContent(source: Source, member: string, head: Uint8Array): void;
  baseName(name: string): string;
}

const BLOB_KEY = /^(?=.{1,512}$)[\w:-]+(\.[\w:-]+)*$/;
const MAY_END_IN_LINE = /(:|#L)\d[^/\\]*$/;
const MAX_PATH_LENGTH = 32_767;
/** A file that is being replaced may slip away between the check and the open; each try checks afresh. */
const OPEN_TRIES = 4;
/** Files such as those in /proc report no size, so they are read whole, up to this. */
const MAX_UNSIZED_BYTES = 16 * MIB;

const isBlob = (name: string): boolean => name.startsWith(URI_PREFIX);

async function withHead(source: Omit<Source, "head">): Promise<Source> {
  const { name, file } = source;
  const wanted = Math.min(file.size || HEAD_BYTES, HEAD_BYTES);
  let head = file.size || file.readAt ? await readUpTo(source, 0, wanted) : new Uint8Array();
  if (file.size === 0 && head.length === wanted) head = await readUpTo(source, 0, MAX_UNSIZED_BYTES + 1);
  if (head.length > MAX_UNSIZED_BYTES) throw failures.tooLarge(name, "a file of no size", head.length, head.length - 1);
  if (file.size > HEAD_BYTES && head.length === wanted) return Object.assign(source, { head });

  // All of it is here, and from now on it cannot change underneath.
  const settled = file.settled && head.length === file.size;
  const held = Object.assign(bytesFile(head, { identity: file.identity, version: file.version, settled }), {
    isLockedAt: file.isLockedAt?.bind(file),
    close: () => file.close(),
  });
  return Object.assign(source, { head, file: held, cacheKey: settled ? source.cacheKey : undefined });
}

export function createSources(
  { fileSystem, blobs, permissions = {}, cwd, home, relativePaths }: SourceOptions,
  pause: () => Promise<void> = () => new Promise((resolve) => setTimeout(resolve)),
): Sources {
  const paths = pathsFor(fileSystem.windows);
  const base = cwd ?? (paths.windows ? "C:\\" : "/");
  const permit = createPermit(permissions, fileSystem, { paths, cwd: base, home });
  const searchFor = (options: CallOptions): Search => ({
    fileSystem,
    paths,
    cwd,
    signal: options.signal,
    pace: pacer(pause, options.signal),
    permit: (path) => permit.realPath(path, options),
  });

  /** The absolute path, or the error for a path that is not one. */
  function absolute(filePath: string): string | ReadError {
    const path = expandHome(filePath, home, paths);
    if (path === undefined) return failures.noHome();
    if (path.length > MAX_PATH_LENGTH) return failures.badField("file_path");
    // A URL is no relative path, and joining it to the working directory would mislead.
    const isUrl = /^[a-z][\w+-]+:\//i.test(path);
    if (paths.isAbsolute(path) || (relativePaths && !isUrl)) return paths.resolve(base, path);
    const isWrapped = /^[\s"'`<]/.test(path);
    return failures.relativePath(path, isUrl || isWrapped ? undefined : cwd && paths.resolve(cwd, path));
  }

  async function permitted(path: string, options: CallOptions): Promise<string> {
    if (paths.windows && isWindowsDevice(path)) throw failures.notAFile(path, "device");
    return await permit.realPath(path, options);
  }

  async function openFile(path: string, options: CallOptions): Promise<{ realPath: string; file?: OpenFile }> {
    for (let tries = 1;; tries++) {
      try {
        const realPath = await permitted(path, options);
        const file = await fileSystem.open(realPath, { signal: options.signal });
        if (file === "directory") throw await (await import("./directory.ts")).isDirectory(path, searchFor(options));
        if (typeof file === "string") throw failures.notAFile(path, file);
        return { realPath, file };
      } catch (error) {
        if (codeOf(error) !== "ESTALE" || tries === OPEN_TRIES) throw error;
      }
    }
  }

  async function openBlob(
    uri: string,
    { conversation, signal }: CallOptions,
  ): Promise<{ realPath: string; file: OpenFile }> {
    const key = uri.slice(URI_PREFIX.length);
    const blob = BLOB_KEY.test(key) && await orAbort(blobs?.open(key, { conversation, signal }), signal);
    if (!blob) throw failures.blobNotFound(key);
    // Spilled output does not change in place, so within one cursor chain its size tells its versions apart.
    return { realPath: uri, file: blobFile(blob, { identity: "", version: "", settled: true }) };
  }

  async function openExactly(name: string, options: CallOptions): Promise<Source | undefined> {
    const { signal, conversation } = options;
    let opened: OpenFile | undefined;
    try {
      const { realPath, file } = await (isBlob(name) ? openBlob : openFile)(name, options);
      if (!(opened = file)) return undefined;
      const cacheKey = file.settled && !isBlob(name)
        ? `${name}\0${file.identity}\0${file.version}\0${file.size}\0`
        : undefined;
      const owner = isBlob(name) ? conversation : undefined;
      const source = await withHead({ name, realPath, file, cacheKey, owner, signal, pace: pacer(pause, signal) });
      opened = source.file;
      if (!isBlob(name)) permit.checkContent(realPath, source.head);
      return source;
    } catch (error) {
      await opened?.close();
      throw toReadError(name, error);
    }
  }

  /** `asked` is the path that does not exist, or the error to throw if no file fits. */
  async function openMeant(filePath: string, asked: string | ReadError, options: CallOptions): Promise<Source> {
    const [{ pastedPaths }, { lookAlikes, suggestions }] = await Promise.all([
      import("./pasted.ts"),
      import("./suggest.ts"),
    ]);
    const search = searchFor(options);
    const fits = await pastedPaths(filePath, absolute, search);
    if (typeof asked === "string") fits.push(...(await lookAlikes(asked, search)).map((path) => ({ path })));
    const meant = [...new Set(fits.map(({ path }) => path))];
    const source = meant.length === 1 && await openExactly(meant[0], options);
    if (source) return { ...source, renamed: true, range: fits[0].range };
    if (typeof asked !== "string") throw asked;
    throw failures.notFound(asked, meant.length ? meant : await suggestions(asked, search));
  }

  return {
    async open(filePath, options) {
      const name = isBlob(filePath) ? filePath : absolute(filePath);
      if (typeof name !== "string") return openMeant(filePath, name, options);
      try {
        const source = await openExactly(name, options);
        if (source) return source;
      } catch (error) {
        // Rules take `a.ts:12` for a name, which they may refuse though they allow `a.ts`.
        if (codeOf(error) !== "permission_denied" || !MAY_END_IN_LINE.test(filePath)) throw error;
        return openMeant(filePath, error as ReadError, options);
      }
      return openMeant(filePath, name, options);
    },

    async reopen(name, options) {
      const path = isBlob(name) ? name : absolute(name);
      return typeof path === "string" ? await openExactly(path, options) : undefined;
    },

    async openBeside({ name, realPath }, suffix, options) {
      return isBlob(name) ? undefined : (await openFile(realPath + suffix, options)).file;
    },

    async authorize(name, options) {
      if (!isBlob(name)) await permitted(paths.resolve(base, name), options);
    },

    async authorizeMember({ name, realPath }, member, options) {
      if (!isBlob(name)) await permit.checkMember([name, realPath], member, options);
    },

    checkMemberContent({ name, realPath }, member, head) {
      if (!isBlob(name)) permit.checkContent(`${realPath}/${member}`, head);
    },

    baseName: (name) => paths.basename(name),
  };
}
