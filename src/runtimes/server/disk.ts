// The local disk, for Deno, Node and Bun. Calls that the page cache answers are synchronous, because a round trip
// through the thread pool costs several times a whole small read.
import fs from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import process from "node:process";
import { codeOf, fileError, type FileKind, type FileSystem, type OpenFile } from "../../files/file_system.ts";
import { isListedAsLocked, refusesToRead, release, takeParked, watch } from "./locks.ts";
import { granted } from "./sandbox.ts";

const { O_RDONLY, O_NONBLOCK = 0, O_NOCTTY = 0, O_NOFOLLOW = 0 } = fs.constants;
/** macOS can refuse a link anywhere in the path. */
const O_NOFOLLOW_ANY = 0x20000000;
const FLAGS = O_RDONLY | O_NONBLOCK | O_NOCTTY | (process.platform === "darwin" ? O_NOFOLLOW_ANY : O_NOFOLLOW);

const WINDOWS = process.platform === "win32";
const ABSENT: unknown[] = ["ENOENT", "ENOTDIR", "ENAMETOOLONG"];
const MAX_LINKS = 40;
const CHUNK_BYTES = 1024 * 1024;
/** Some runtimes and disks keep time only to this, so a later edit could bear the same timestamp. */
const SETTLE_MS = 2000;
const RECHECKS = 6;

const changed = (): Error => fileError("ESTALE", "the path changed");

function unlessAbsent<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    // What was a link a moment ago no longer is.
    if (codeOf(error) === "EINVAL") throw changed();
    if (!ABSENT.includes(codeOf(error))) throw error;
  }
}

function requireRead(path: string): void {
  if (!granted({ name: "read", path })) throw fileError("EACCES", "Deno needs --allow-read for it");
}

/** A short name, a stream, or a name whose end Windows ignores: each may be another spelling of a denied file. */
const MAYBE_ALIAS = /~\d|:|[. ]$/;

function existingRealPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    // Windows cannot name the volume of a RAM disk or a virtual drive.
    if (codeOf(error) !== "EISDIR") throw error;
  }
  // This follows links, but leaves each name as it is spelled.
  const real = fs.realpathSync(path);
  for (let rest = real; rest !== dirname(rest); rest = dirname(rest)) {
    if (MAYBE_ALIAS.test(basename(rest)) && !fs.readdirSync(dirname(rest)).includes(basename(rest))) {
      throw fileError("EACCES", "on this drive, each name in a path must be written in full");
    }
  }
  return real;
}

/** Follows links as far as the path exists, a dangling last one included. */
function realPath(path: string, links = 0): string {
  const missing: string[] = [];
  for (; granted({ name: "read", path }) && path !== dirname(path); path = dirname(path)) {
    const real = unlessAbsent(() => existingRealPath(path));
    // For a descriptor that is a pipe, Bun gives "pipe:[1]".
    if (real && isAbsolute(real)) return missing.length ? join(real, ...missing) : real;
    if (unlessAbsent(() => fs.lstatSync(path))?.isSymbolicLink()) {
      if (links === MAX_LINKS) throw fileError("ELOOP", "too many symbolic links");
      const [parent, target] = [realPath(dirname(path), links + 1), unlessAbsent(() => fs.readlinkSync(path))];
      if (target === undefined) throw changed();
      // A descriptor's link in /proc may name a pipe or a socket, which has no path of its own.
      const anonymous = parent.startsWith("/proc/") && /^\w+:/.test(target);
      return anonymous ? join(parent, basename(path)) : realPath(resolve(parent, target, ...missing), links + 1);
    }
    missing.unshift(basename(path));
  }
  return join(path, ...missing);
}

function kindOf(stats: fs.Stats): FileKind | undefined {
  if (stats.isFile()) return undefined;
  return stats.isDirectory() ? "directory" : stats.isFIFO() ? "fifo" : stats.isSocket() ? "socket" : "device";
}

const identityOf = ({ dev, ino }: fs.Stats): string => `${dev}:${ino}`;

const isSettled = (time: number): boolean => Math.abs(Date.now() - time) > SETTLE_MS;

let hasProc = process.platform === "linux" && granted({ name: "read", path: "/proc/self/fd" });

/** Whether the descriptor is the file at `path`, reached through no link. Linux can say so exactly. */
function isAt(fd: number, stats: fs.Stats, path: string): boolean {
  try {
    const actual = hasProc && fs.readlinkSync(`/proc/self/fd/${fd}`);
    if (actual === path) return true;
    // A disk that ignores case may answer in another spelling, and a mounted file may have lost its first name.
    if (actual && actual.replace(/ \(deleted\)$/, "").toLowerCase() !== path.toLowerCase()) return false;
  } catch {
    hasProc = false;
  }
  // Each round makes it less likely that a folder is being swapped in step with these two calls.
  for (let round = 0; round < RECHECKS; round++) {
    const there = unlessAbsent(() => existingRealPath(path)) === path && unlessAbsent(() => fs.lstatSync(path));
    // On Windows, some versions of Node give a path another device number than its descriptor, or 0.
    if (!there || there.ino !== stats.ino || (there.dev !== stats.dev && !WINDOWS)) return false;
  }
  return true;
}

function openFile(fd: number, stats: fs.Stats, path: string): OpenFile {
  const identity = identityOf(stats);
  let closed = false;
  let wasUsed = false;
  let reading: Promise<unknown> | undefined;
  function use(): void {
    // The number may by now belong to another file.
    if (closed) throw fileError("EIO", "the file is closed");
    wasUsed = true;
  }
  async function readInto(target: Uint8Array, position: number): Promise<number> {
    use();
    const pending = new Promise<number>((resolve, reject) =>
      fs.read(fd, target, 0, target.length, position, (error, got) => error ? reject(error) : resolve(got))
    );
    reading = Promise.allSettled([reading, pending]).then(() => {});
    return await pending;
  }
  async function isLockedAt(position: number): Promise<boolean | undefined> {
    use();
    if (WINDOWS) return refusesToRead(fd, position);
    watch(identity);
    return await isListedAsLocked(stats.ino, position);
  }
  return {
    readInto,
    isLockedAt: hasProc || WINDOWS ? isLockedAt : undefined,
    size: stats.size,
    identity,
    version: `${stats.mtimeMs}:${stats.ctimeMs}`,
    settled: isSettled(stats.mtimeMs) && isSettled(stats.ctimeMs),
    readAt(target, position) {
      use();
      let filled = 0;
      for (let got = 1; got && filled < target.length; filled += got) {
        got = fs.readSync(fd, target, filled, target.length - filled, position + filled);
      }
      return filled;
    },
    stream: (start, end) =>
      new ReadableStream(
        {
          async pull(controller) {
            const chunk = new Uint8Array(Math.min(CHUNK_BYTES, end - start));
            const got = await readInto(chunk, start);
            start += got;
            if (got) controller.enqueue(chunk.subarray(0, got));
            if (!got || start >= end) controller.close();
          },
        },
        { highWaterMark: 0 },
      ),
    async close() {
      if (closed) return;
      closed = true;
      if (reading) await reading;
      // No format has asked about the locks of a file that was only looked for, or of a database's shared memory.
      release(fd, identity, hasProc && (!wasUsed || path.endsWith("-shm")));
    },
  };
}

function open(path: string): OpenFile | FileKind | undefined {
  requireRead(path);
  // Merely opening a device can have effects, so the type is looked at first.
  const before = unlessAbsent(() => fs.statSync(path));
  if (!before || kindOf(before)) return before && kindOf(before);

  let fd: number | undefined;
  try {
    fd = takeParked(identityOf(before)) ?? fs.openSync(path, FLAGS);
    const stats = fs.fstatSync(fd);
    if (kindOf(stats) || !isAt(fd, stats, path)) throw changed();
    return openFile(fd, stats, path);
  } catch (error) {
    if (fd !== undefined) release(fd, identityOf(before));
    throw [...ABSENT, "ELOOP"].includes(codeOf(error)) ? changed() : error;
  }
}

/** The local disk. */
export const diskFiles: FileSystem = {
  windows: WINDOWS,
  realPath: (path) => new Promise((resolve) => resolve(realPath(path))),
  open: (path) => new Promise((resolve) => resolve(open(path))),
  async list(directory) {
    requireRead(directory);
    return await fs.promises.readdir(directory);
  },
};
