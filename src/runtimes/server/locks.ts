// The locks that programs hold on parts of files. They are looked at and never taken.
import fs from "node:fs";
import { clearTimeout, setTimeout } from "node:timers";
import { codeOf } from "../../files/file_system.ts";

const MAX_WATCHED = 256;
const RETRY_MS = 5000;

/** The files that were asked about, by identity, oldest first. */
const watched = new Set<string>();
/** Descriptors that no read is using, and that cannot be closed yet. */
const parked = new Map<number, { identity: string; retry: ReturnType<typeof setTimeout> }>();

/** Linux lists its locks. A union file system gives them another device than `stat` does, so the inode must do. */
export async function isListedAsLocked(inode: number, position: number): Promise<boolean | undefined> {
  // Some sandboxes have a /proc without it.
  const locks = await fs.promises.readFile("/proc/locks", "latin1").catch(() => undefined);
  if (locks === undefined) return undefined;
  return [...locks.matchAll(/^\d+: \w+ +\w+ +WRITE +\S+ \w+:\w+:(\d+) (\d+) (\d+)$/gm)]
    .some(([, locked, first, last]) =>
      Number(locked) === inode && Number(first) <= position && position <= Number(last)
    );
}

/** Windows refuses to read a byte that is locked for writing. */
export function refusesToRead(fd: number, position: number): boolean {
  try {
    fs.readSync(fd, new Uint8Array(1), 0, 1, position);
    return false;
  } catch (error) {
    return codeOf(error) === "EBUSY";
  }
}

/** From now on, closing this file minds the locks that this process holds on it. */
export function watch(identity: string): void {
  watched.delete(identity);
  if (watched.add(identity).size > MAX_WATCHED) watched.delete([...watched][0]);
}

function holdsLock(fd: string, path: string): boolean {
  try {
    return fs.readlinkSync(`/proc/self/fd/${fd}`) === path &&
      /^lock:.*POSIX/m.test(fs.readFileSync(`/proc/self/fdinfo/${fd}`, "latin1"));
  } catch {
    // It was closed since it was listed.
    return false;
  }
}

function isLockedHere(fd: number): boolean {
  try {
    const path = fs.readlinkSync(`/proc/self/fd/${fd}`);
    return fs.readdirSync("/proc/self/fd").some((other) => holdsLock(other, path));
  } catch (error) {
    // With no descriptor free to look with, it is asked again later.
    return codeOf(error) === "EMFILE";
  }
}

/**
 * POSIX drops all of a process's locks on a file when it closes any descriptor of that file, which would expose the
 * host's own database to corruption. So the descriptor waits, for the next read or for the locks to go.
 */
export function release(fd: number, identity: string, mayBeLocked = false): void {
  parked.delete(fd);
  if (!(mayBeLocked || watched.has(identity)) || !isLockedHere(fd)) return fs.closeSync(fd);
  watch(identity);
  parked.set(fd, { identity, retry: setTimeout(() => release(fd, identity), RETRY_MS).unref() });
}

/** A descriptor of the file that is waiting to be closed. The caller releases it again. */
export function takeParked(identity: string): number | undefined {
  for (const [fd, held] of parked) {
    if (held.identity !== identity) continue;
    clearTimeout(held.retry);
    parked.delete(fd);
    return fd;
  }
}
