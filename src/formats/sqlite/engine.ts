// SQLite itself, over a snapshot. Each walk has its own instance, since one can wait for only one read at a time.
import { Factory, SQLITE_IOERR, SQLITE_IOERR_SHORT_READ, SQLITE_OK, SQLITE_OPEN_READONLY } from "wa-sqlite";
import createModule from "wa-sqlite/dist/wa-sqlite-async.mjs";
import { Base } from "wa-sqlite/src/VFS.js";
import type { FileContext } from "../../format/format.ts";
import { SQLITE_WASM } from "./constants.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Engine {
  sqlite: ReturnType<typeof Factory>;
  database: number;
  /** A column of the current row as text, with any NULs in it. */
  text(statement: number, column: number): string;
  /** Runs calls into SQLite, which is interrupted once `isSpent` says so. */
  run<T>(calls: () => Promise<T>, isSpent?: () => boolean): Promise<T>;
}

/** Tells SQLite that it needs no locks and no journal. */
const SQLITE_IOCAP_IMMUTABLE = 0x2000;
/** SQLite reports its progress after this many instructions. */
export const INSTRUCTIONS_PER_REPORT = 200;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export async function startEngine(snapshot: Snapshot, context: FileContext): Promise<Engine> {
  const compiled = await context.wasm.module(SQLITE_WASM);
  const module = await createModule({
    locateFile: (name: string) => name,
    // What `receive` returns are the exports that can be suspended.
    instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => unknown) =>
      receive(new WebAssembly.Instance(compiled, imports)),
  });
  const sqlite = Factory(module);
  /** What went wrong on our side while SQLite was waiting. It can only be told a code. */
  let failure: unknown;
  let isSpent = (): boolean => false;

  function suspend(work: () => Promise<number>): number {
    return files.handleAsync(() => work().catch((error) => (failure = error, SQLITE_IOERR)));
  }

  // What is not overridden fails, and that is every way to write.
  const files = Object.assign(new Base(), {
    name: "snapshot",
    xOpen: () => SQLITE_OK,
    xClose: () => SQLITE_OK,
    xDeviceCharacteristics: () => SQLITE_IOCAP_IMMUTABLE,
    xFileSize(_file: number, size: DataView): number {
      size.setBigInt64(0, BigInt(snapshot.size), true);
      return SQLITE_OK;
    },
    xRead: (_file: number, target: Uint8Array, start: number): number =>
      suspend(async () => {
        await context.pace();
        const bytes = await snapshot.read(start, start + target.length);
        target.fill(0, bytes.length).set(bytes);
        return bytes.length < target.length ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
      }),
  });
  sqlite.vfs_register(files as never, true);

  /** A call that was suspended is made again, and must then take the same path. */
  let pause: Promise<void> | undefined;
  function onProgress(): number {
    if (pause) {
      pause = undefined;
      return suspend(() => Promise.resolve(SQLITE_OK));
    }
    if (isSpent() || module.HEAPU8.length > context.limits.maxHeldBytes + initialMemory) return 1;
    if (context.signal.aborted) return (failure = context.signal.reason, 1);
    pause = context.pace();
    return pause ? suspend(() => pause!.then(() => SQLITE_OK)) : 0;
  }

  function run<T>(calls: () => Promise<T>, spent = (): boolean => false): Promise<T> {
    isSpent = spent;
    return snapshot.checked(() => calls().catch((error) => Promise.reject(failure ?? error)));
  }

  const initialMemory = module.HEAPU8.length;
  const database = await run(() => sqlite.open_v2("database", SQLITE_OPEN_READONLY));
  sqlite.progress_handler(database, INSTRUCTIONS_PER_REPORT, onProgress, undefined);

  function text(statement: number, column: number): string {
    const start = module._sqlite3_column_text(statement, column);
    const length = module._sqlite3_column_bytes(statement, column);
    return decoder.decode(module.HEAPU8.subarray(start, start + length));
  }

  return { sqlite, database, text, run };
}
