// The worker's side of the pool.
import { parentPort } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import type { Assets, JobContext } from "../../jobs/job.ts";
import { createRunner } from "../../jobs/runner.ts";
import { messageOf, ReadError } from "../../base/errors.ts";
import { MIB } from "../../base/limits.ts";
import {
  type AssetName,
  flagsOf,
  type FromWorker,
  RANGE_BYTES,
  RANGE_READY,
  rangeOf,
  STOP,
  type ToWorker,
} from "./protocol.ts";

/** Whatever its extension is after a build. */
export const WORKER_URL: string = import.meta.url;

const KEEP_BYTES = 384 * MIB;
/** An idle heap is rarely collected, so past this the worker is replaced, which frees its memory at once. */
const MAX_DISCARDED_BYTES = 96 * MIB;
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

export function serve(): void {
  const requested = new Map<AssetName, Promise<unknown>>();
  const waiting = new Map<AssetName, (reply: Extract<ToWorker, { type: "asset" }>) => void>();
  function asset<T>(name: AssetName): Promise<T> {
    const ask = (resolve: (value: unknown) => void, reject: (error: Error) => void): void => {
      waiting.set(name, ({ value, failure }) => failure === undefined ? resolve(value) : reject(new Error(failure)));
      send({ type: "asset", name });
    };
    return (requested.get(name) ?? requested.set(name, new Promise(ask)).get(name)) as Promise<T>;
  }
  const fonts = async (name: AssetName): Promise<Uint8Array[]> =>
    (await asset<ArrayBuffer[]>(name)).map((buffer) => new Uint8Array(buffer));
  const assets: Assets = { module: asset, fonts: () => fonts("fonts"), extraFonts: () => fonts("extraFonts") };
  const runner = createRunner(assets, KEEP_BYTES);

  parentPort!.on("message", async (message: ToWorker) => {
    if (message.type === "asset") return waiting.get(message.name)!(message);
    const { job, size, buffer, shared } = message;
    const bytes = buffer && new Uint8Array(buffer);
    const flags = flagsOf(shared);
    function checkpoint(): void {
      if (Atomics.load(flags, STOP)) throw new ReadError("aborted", "");
    }
    const read: JobContext["read"] = bytes
      ? (start, end) => bytes.subarray(start, end)
      : rangeReader(size, shared, checkpoint);
    const spent = (): boolean => runner.discardedBytes > MAX_DISCARDED_BYTES;
    try {
      const output = await runner.run(job, { size, read, checkpoint, progress: () => send({ type: "progress" }) });
      send({ type: "done", output, retire: spent() });
    } catch (error) {
      const code = error instanceof ReadError ? error.code : undefined;
      // The runner replaces every codec but resvg, so a trap in that ends the worker, as does a failure of our own.
      const cause = (error as Error | undefined)?.cause;
      const trapped = job.kind === "svg" && (cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError);
      send({ type: "failed", code, message: messageOf(error), retire: !code || trapped || spent() });
    }
  });
}
