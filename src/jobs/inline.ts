import * as failures from "../base/failures.ts";
import { MIB } from "../base/limits.ts";
import { readRange, readRangeNow } from "../files/source.ts";
import type { JobContext } from "./job.ts";
import type { Runner } from "./runner.ts";
import type { Engine, JobInput } from "./session.ts";

const KEEP_BYTES = 48 * MIB;
const POLL_MS = 10;

/** Until when the running job has this isolate's memory to itself. */
let busyUntil = 0;
let runner: Runner | undefined;

/** A job cannot wait for bytes, so a file that cannot be read at once is first read whole. */
async function bytesOf(input: JobInput): Promise<Pick<JobContext, "size" | "read">> {
  if (!(input instanceof Uint8Array) && input.file.readAt) {
    return { size: input.file.size, read: (from, to) => readRangeNow(input, from, to) };
  }
  const bytes = input instanceof Uint8Array ? input : await readRange(input, 0, Infinity);
  return { size: bytes.length, read: (from, to) => bytes.subarray(from, to) };
}

/**
 * Runs jobs on the calling thread, one at a time. A waiting job polls, and the running one's claim expires, because
 * an edge runtime may drop a request at any `await` and does not let one request wait on another's promise.
 */
export const inlineEngine: Engine = {
  width: 1,
  async run({ job, args, input, supplies, start, signal: waiting, progress, timeoutMs }) {
    while (Date.now() < busyUntil) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      waiting?.throwIfAborted();
    }
    const { signal, timeLeftMs } = start();
    const deadline = busyUntil = Date.now() + timeLeftMs;
    try {
      const { Runner } = await import("./runner.ts");
      const bytes = await bytesOf(input);
      const checkpoint = (): void => {
        signal.throwIfAborted();
        if (Date.now() > deadline) throw failures.timeout(timeoutMs);
      };
      checkpoint();
      runner ??= new Runner(KEEP_BYTES);
      return await runner.run(job, args, supplies, { ...bytes, checkpoint, progress, bounded: (work) => work() });
    } finally {
      if (busyUntil === deadline) busyUntil = 0;
    }
  },
  close() {
    runner = undefined;
    return Promise.resolve();
  },
};
