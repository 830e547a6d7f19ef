/**
 * A store in a private folder, for processes on one machine.
 *
 * @module
 */
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import type { Store } from "../state/store.ts";
import { stamp, unstamp } from "./expiring.ts";

/** Options of {@link fileStore}. */
export interface FileStoreOptions {
  /** The folder, which must be the user's own. Default: `theus-read` in `$XDG_STATE_HOME` or `~/.local/state`. */
  directory?: string;
  /** About how many records to keep. Default 5,000. */
  maxRecords?: number;
}

/** One write in this many, or more often in a small store, also clears out expired and excess records. */
const SWEEP_EVERY = 500;
const OWN_FILE = /^[\w-]+\.(record|[\da-f-]{36}\.draft)$/;
const DRAFT_MS = 60_000;
/** A record's file has its expiry as its modification time, less these 20 years if it is spare. */
const SPARE_MS = 20 * 365 * 86_400_000;

/** Another process may remove any file at any moment. */
function unlessGone<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    if ((error as { code?: string }).code !== "ENOENT") throw error;
  }
}

/** Of racing processes only one can unlink a file, which is what makes cursors single-use. */
function remove(path: string): boolean {
  return unlessGone(() => (fs.unlinkSync(path), true)) ?? false;
}

function makePrivate(directory: string): void {
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (process.platform === "win32") return;
  const { uid, mode } = fs.statSync(directory);
  if (uid !== process.getuid!()) throw new Error(`${directory} belongs to another user; choose a folder of your own.`);
  if (mode & 0o077) fs.chmodSync(directory, 0o700);
}

/** Removes what has expired, and then the oldest files, among which the spare ones come first. */
async function sweep(directory: string, maxRecords: number): Promise<void> {
  const kept: { path: string; rank: number }[] = [];
  for (const name of (await fs.promises.readdir(directory)).filter((name) => OWN_FILE.test(name))) {
    const path = join(directory, name);
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    const draft = name.endsWith(".draft");
    const spare = stats.mtimeMs < Date.now() - SPARE_MS / 2;
    if (stats.mtimeMs + (spare ? SPARE_MS : 0) < Date.now() - (draft ? DRAFT_MS : 0)) remove(path);
    else if (!draft) kept.push({ path, rank: stats.mtimeMs });
  }
  for (const { path } of kept.sort((a, b) => b.rank - a.rank).slice(maxRecords)) remove(path);
}

/** A store that only its user can read, and that enforces single use between processes. */
export function fileStore({ directory, maxRecords = 5000 }: FileStoreOptions = {}): Store {
  let folder: string | undefined;
  function pathOf(key: string): string {
    if (!/^[\w-]+$/.test(key)) throw new Error("A key may hold only letters, digits, - and _.");
    if (!folder) {
      const chosen = directory ?? join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "theus-read");
      makePrivate(chosen);
      folder = chosen;
    }
    return join(folder, key);
  }

  return {
    get: (key) =>
      Promise.resolve().then(() => unstamp(unlessGone(() => fs.readFileSync(`${pathOf(key)}.record`, "utf8")))),
    async set(key, value, { ttlMs, spare }) {
      const path = pathOf(key);
      const draft = `${path}.${crypto.randomUUID()}.draft`;
      const write = (): true => (fs.writeFileSync(draft, stamp(value, ttlMs), { mode: 0o600 }), true);
      if (!unlessGone(write)) {
        makePrivate(folder!);
        write();
      }
      const time = new Date(Date.now() + ttlMs - (spare ? SPARE_MS : 0));
      fs.utimesSync(draft, time, time);
      fs.renameSync(draft, `${path}.record`);
      if (Math.random() * Math.min(SWEEP_EVERY, maxRecords / 10) < 1) await sweep(folder!, maxRecords);
    },
    delete: (key) => Promise.resolve().then(() => remove(`${pathOf(key)}.record`)),
  };
}
