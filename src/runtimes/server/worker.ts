// The worker's side of the pool.
import { Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { messageOf, ReadError } from "../../base/errors.ts";
import { MIB } from "../../base/limits.ts";
import type { Supplies } from "../../jobs/codecs.ts";
import type { JobContext } from "../../jobs/job.ts";
import { Runner } from "../../jobs/runner.ts";
import { FORMATS } from "../../formats/all.ts";
import {
  type EndMessage,
  flagsOf,
  type FromWorker,
  type JobMessage,
  RANGE_BYTES,
  RANGE_READY,
  rangeOf,
  STOP,
  type SuppliedMessage,
  type Supply,
  type ToWorker,
} from "./protocol.ts";
import { isDeno } from "./sandbox.ts";

const KEEP_BYTES = 384 * MIB;
/** An idle heap is rarely collected, so past this the worker is replaced, which frees its memory at once. */
const MAX_DROPPED_BYTES = 96 * MIB;
const CACHED_BLOCKS = 64;

const send = (message: FromWorker): void => parentPort!.postMessage(message);

/** Reads the input through the main thread, which holds the file that was authorized. */
function rangeReader(size: number, shared: SharedArrayBuffer, checkpoint: () => void): JobContext["read"] {
  const flags = flagsOf(shared);
  const blocks = new LRUCache<number, Uint8Array>({
    max: CACHED_BLOCKS,
    memoMethod(start) {
      const end = Math.min(size, start + RANGE_BYTES);
      Atomics.store(flags, RANGE_READY, 0);
      checkpoint();
      send({ type: "range", start, end });
      Atomics.wait(flags, RANGE_READY, 0);
      checkpoint();
      return rangeOf(shared).slice(0, end - start);
    },
  });
  return (start, end) => {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
    for (let filled = 0; filled < bytes.length;) {
      const skip = (start + filled) % RANGE_BYTES;
      const part = blocks.memo(start + filled - skip).subarray(skip, skip + bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  };
}

const awaited = new Map<number, (reply: SuppliedMessage) => void>();
let requests = 0;

function ask<T>(supply: Supply): Promise<T> {
  return new Promise((resolve, reject) => {
    const id = requests++;
    awaited.set(id, ({ value, failure }) => {
      awaited.delete(id);
      if (failure === undefined) resolve(value as T);
      else reject(new Error(failure));
    });
    send({ type: "supply", id, supply });
  });
}

/** Holds only what arrived, so a request that failed is made again. */
const supplied = new LRUCache<string, NonNullable<unknown>>({ max: 32 });

async function obtain<T extends NonNullable<unknown>>(supply: Supply): Promise<T> {
  const key = `${supply.kind} ${supply.name}`;
  const value = supplied.get(key) as T | undefined ?? await ask<T>(supply);
  supplied.set(key, value);
  return value;
}

function suppliesFor(fontsKey: string): Supplies {
  return {
    fontsKey,
    module: (name) => obtain({ kind: "module", name }),
    bytes: async (name) => new Uint8Array(await obtain<ArrayBuffer>({ kind: "bytes", name })),
    fonts: async () =>
      fontsKey
        ? (await obtain<ArrayBuffer[]>({ kind: "fonts", name: fontsKey })).map((font) => new Uint8Array(font))
        : [],
  };
}

/** The main thread's own timer fires first, so that it is what reports the timeout. */
const LATE_MS = 20;
const WORK = Symbol.for("@theus/read work");
let runWork: Script | undefined;

/**
 * Deno cannot end a worker that is inside WebAssembly, but a script's timeout reaches there. Bun's does not.
 * Node needs none, and there it would abort the process if no descriptor were free.
 */
function runUntil<T>(deadline: number, work: () => T): T {
  runWork ??= new Script(`globalThis[Symbol.for("${WORK.description}")]()`);
  Reflect.set(globalThis, WORK, work);
  try {
    return runWork.runInThisContext({ timeout: Math.max(1, Math.ceil(deadline - Date.now())) + LATE_MS });
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}

async function runJob(runner: Runner, message: JobMessage): Promise<EndMessage> {
  const { name, args, fontsKey, timeLeftMs, size, buffer, shared } = message;
  const deadline = Date.now() + timeLeftMs;
  const bytes = buffer && new Uint8Array(buffer);
  const flags = flagsOf(shared);
  function checkpoint(): void {
    if (Atomics.load(flags, STOP)) throw new ReadError("aborted", "");
  }
  const context: Omit<JobContext, "codecs"> = {
    size,
    read: bytes ? (start, end) => bytes.subarray(start, end) : rangeReader(size, shared, checkpoint),
    checkpoint,
    bounded: (work) => isDeno ? runUntil(deadline, work) : work(),
    progress: () => send({ type: "progress" }),
  };
  try {
    const job = FORMATS.flatMap(({ jobs = [] }) => jobs).find((job) => job.name === name)!;
    const output = await runner.run(job, args, suppliesFor(fontsKey), context);
    return { type: "done", output, retire: runner.droppedBytes > MAX_DROPPED_BYTES };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    const code = error instanceof ReadError ? error.code : undefined;
    // A library may keep an instance that the runner cannot drop, and a failed import is remembered by the thread.
    const trapped = error.cause instanceof WebAssembly.RuntimeError || error.cause instanceof RangeError;
    const retire = !code || trapped || Date.now() > deadline || runner.droppedBytes > MAX_DROPPED_BYTES;
    return { type: "failed", code, name: error.name, message: error.message, stack: error.stack, retire };
  }
}

export function serve(): void {
  const runner = new Runner(KEEP_BYTES);
  parentPort!.on("message", async (message: ToWorker) => {
    if (message.type === "supplied") awaited.get(message.id)!(message);
    else send(await runJob(runner, message));
  });
}
