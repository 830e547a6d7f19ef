// One committed state of a database, read with no lock. The main file and the WAL's commits make up such a state for as
// long as the main file is unwritten and the WAL has not restarted, so both are checked after each piece of work.
import { Buffer } from "node:buffer";
import { viewOf } from "../../base/bytes.ts";
import { ReadError } from "../../base/errors.ts";
import { bytesOf } from "../../files/bytes_of.ts";
import { codeOf, type OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";
import { type RangeReader, rangeReader } from "../zip/ranges.ts";
import { readWal, type Wal, WAL_HEADER } from "./wal.ts";

export interface Snapshot {
  size: number;
  /** Bytes within one page, of a database that needs no WAL. Call it only inside `checked`. */
  read: RangeReader;
  /** Runs work that reads, and fails with `file_changed` unless all that it saw was of this state. */
  checked<T>(work: () => Promise<T>): Promise<T>;
}

/** Where the header has two bytes that are 2 in WAL mode, and otherwise 1. */
const JOURNAL_MODE_AT = 18;
/** A writer locks this byte, whether or not the file reaches it, before it writes to the main file. */
const SHARED_LOCK_AT = 2 ** 30 + 2;
const HOT_JOURNAL = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
/** Timestamps move in ticks. After this long, a write cannot bear the one that the file had when it was opened. */
const TICK_MS = 20;

const changed = (): ReadError =>
  new ReadError("file_changed", "The database was written while it was being read. Read it again.");

/** Gives `undefined` if there is no such file. */
async function using<T>(
  context: FileContext,
  suffix: string,
  use: (file: OpenFile) => T | Promise<T>,
): Promise<T | undefined> {
  const file = await context.openBeside(suffix);
  try {
    return file && await use(file);
  } finally {
    await file?.close();
  }
}

function unlessDenied<T>(work: Promise<T>, otherwise?: () => void): Promise<T | undefined> {
  return work.catch((error) => {
    if (codeOf(error) !== "permission_denied") throw error;
    return void otherwise?.();
  });
}

async function committedWal(context: FileContext): Promise<Wal | undefined> {
  const wal = await unlessDenied(
    using(context, "-wal", (file) => readWal(file, context)),
    () => context.note("The database's -wal file may not be read, so its latest changes may be missing."),
  );
  // A member or a blob has no path, and so nothing beside it, not even itself.
  if (!wal && !await using(context, "", () => true)) {
    context.note(
      "If the database came with a -wal file, its latest changes may be missing. To see them, put both in one folder.",
    );
  }
  return wal;
}

/** The header's count of pages is written only by a commit, and holds if its two change counters agree. */
function hasOutgrownHeader({ size }: OpenFile, head: Uint8Array): boolean {
  const header = viewOf(head);
  if (head.length < 100 || header.getUint32(24) !== header.getUint32(92)) return false;
  const stated = header.getUint32(28) * (header.getUint16(16) === 1 ? 65536 : header.getUint16(16));
  return stated > 0 && size > stated && Number.isFinite(size);
}

/** Without a WAL, a transaction writes to the main file before it commits. It may keep no journal, but it has the lock. */
async function requireNoTransaction(file: OpenFile, context: FileContext, isLocked?: boolean): Promise<void> {
  if (isLocked) {
    const message = "The database is locked by a program that is writing to it. Read it again; if this lasts, that " +
      "program keeps the lock until it is closed.";
    throw new ReadError("file_changed", message);
  }
  const isHot = async (journal: OpenFile): Promise<boolean> => hasSignature(await bytesOf(journal, 0, 8), HOT_JOURNAL);
  const isGrowing = isLocked === undefined && file.identity && !file.settled && hasOutgrownHeader(file, context.head);
  if (!isGrowing && !await unlessDenied(using(context, "-journal", isHot))) return;
  const message = "The database is in the middle of a write. Read it again; if this lasts, the writer was " +
    "interrupted, and opening the database with SQLite will repair it.";
  throw new ReadError("file_changed", message);
}

export async function openSnapshot(file: OpenFile, context: FileContext): Promise<Snapshot> {
  const { version, size } = file;
  if (!file.settled) await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  const inWalMode = context.head[JOURNAL_MODE_AT] === 2;
  // It is asked in every mode, since that also tells the disk that the host may hold locks on this file.
  const isLocked = await file.isLockedAt?.(SHARED_LOCK_AT);
  if (!inWalMode) await requireNoTransaction(file, context, isLocked);
  const wal = inWalMode ? await committedWal(context) : undefined;

  const readMain = rangeReader(file, new Uint8Array());
  /** The WAL is opened for each piece of work that needs it, because it does not stay open between pages. */
  let log: { file: OpenFile; read: RangeReader } | undefined;
  let unchecked = false;

  async function readLog(start: number, end: number): Promise<Uint8Array> {
    if (!log) {
      const file = await context.openBeside("-wal");
      if (!file) throw changed();
      log = { file, read: rangeReader(file, new Uint8Array()) };
    }
    const bytes = await log.read(start, end);
    if (bytes.length < end - start) throw changed();
    return bytes;
  }

  async function read(start: number, end: number): Promise<Uint8Array> {
    unchecked = true;
    const page = wal?.pages.get(Math.floor(start / wal.pageSize) + 1);
    const inLog = page && page + start % wal!.pageSize;
    const bytes = await (inLog ? readLog(inLog, inLog + end - start) : readMain(start, end));
    return start === 0 ? new Uint8Array(bytes).fill(1, JOURNAL_MODE_AT, JOURNAL_MODE_AT + 2) : bytes;
  }

  /** A remote file's every range is already pinned to its version. */
  async function isIntact(): Promise<boolean> {
    if (log || wal && !file.remote) {
      const header = await using(context, "-wal", (now) => bytesOf(now, 0, WAL_HEADER));
      if (!header || Buffer.compare(header, wal!.header) !== 0) return false;
    }
    if (file.remote) return true;
    return await using(context, "", (now) => now.version === version && now.size === size) ?? true;
  }

  async function check(): Promise<void> {
    try {
      if (unchecked && !await isIntact()) throw changed();
    } finally {
      await log?.file.close();
      [log, unchecked] = [undefined, false];
    }
  }

  // A failure is checked too, since a torn read looks like damage.
  return { size: wal ? wal.pageCount * wal.pageSize : size, read, checked: (work) => work().finally(check) };
}
