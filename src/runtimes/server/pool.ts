// A few workers, started when first needed and ended when idle.
import { availableParallelism } from "node:os";
import { clearTimeout, setTimeout } from "node:timers";
import { assetsOf, type Engine } from "../../jobs/session.ts";
import { sharedEngine } from "../../jobs/shared.ts";
import type { Settings } from "../../tool/options.ts";
import * as failures from "../../base/failures.ts";
import type { Thread } from "./thread.ts";

const MAX_WORKERS = 4;
/** A waiting job holds an open file but none of its content. */
const MAX_WAITING = 1024;
const IDLE_MS = 30_000;

export const workerPool: (settings: Settings) => Engine = sharedEngine((settings) => {
  const width = Math.min(MAX_WORKERS, availableParallelism());
  const resting: { thread: Thread; timer: ReturnType<typeof setTimeout> }[] = [];
  const waiting = new Set<() => void>();
  let running = 0;

  function takeTurn(signal?: AbortSignal): Promise<void> | undefined {
    if (running < width) return void running++;
    if (waiting.size >= MAX_WAITING) throw failures.busy();
    return new Promise((resolve, reject) => {
      const leave = (): void => (waiting.delete(enter), reject(signal!.reason));
      const enter = (): void => (waiting.delete(enter), signal?.removeEventListener("abort", leave), resolve());
      waiting.add(enter);
      signal?.addEventListener("abort", leave, { once: true });
    });
  }

  function passTurn(thread?: Thread): void {
    // Threads are taken from the end, so the one whose timer fires is always the first.
    if (thread?.usable) {
      resting.push({
        thread,
        timer: setTimeout(() => resting.shift()!.thread.end(), IDLE_MS).unref(),
      });
    }
    const [next] = waiting;
    if (next) next();
    else running--;
  }

  function wake(): Thread | undefined {
    const { thread, timer } = resting.pop() ?? {};
    clearTimeout(timer);
    return !thread || thread.usable ? thread : wake();
  }

  return {
    width,
    async run(task) {
      await takeTurn(task.signal);
      let thread: Thread | undefined;
      try {
        thread = wake() ?? new (await import("./thread.ts")).Thread(assetsOf(settings));
        return await thread.run(task, task.start().signal);
      } finally {
        if (thread) thread.idle.then(() => passTurn(thread));
        else passTurn();
      }
    },
    async close() {
      // A thread whose job has only just ended is on its way to rest.
      await Promise.resolve();
      for (let thread; (thread = wake());) thread.end();
    },
  };
});
