// A few workers, started when first needed and ended when idle.
import { clearTimeout, setTimeout } from "node:timers";
import * as failures from "../../base/failures.ts";
import type { Task } from "../../jobs/session.ts";
import { Thread } from "./thread.ts";

/** A waiting job holds an open file but none of its content. */
const MAX_WAITING = 1024;
const IDLE_MS = 30_000;

interface Waiting {
  task: Task;
  resolve(output: Promise<unknown>): void;
  reject(reason: unknown): void;
}

/** There are never more than `width` threads, and one that is stuck counts until its work really ends. */
export class Pool {
  readonly #width: number;
  readonly #source: URL | string;
  /** Every thread that has not ended, each with the timer that ends it if it is idle. */
  readonly #threads = new Map<Thread, ReturnType<typeof setTimeout> | undefined>();
  readonly #waiting = new Set<Waiting>();

  /** `source` is the module, or the text of the script, that each worker runs. */
  constructor(source: URL | string, width: number) {
    this.#width = width;
    this.#source = source;
  }

  #onChange(thread: Thread): void {
    clearTimeout(this.#threads.get(thread));
    if (thread.state === "ended") this.#threads.delete(thread);
    if (thread.state === "idle") this.#threads.set(thread, setTimeout(() => thread.end(), IDLE_MS).unref());
    this.#dispatch();
  }

  #freeThread(): Thread | undefined {
    const idle = [...this.#threads.keys()].find(({ state }) => state === "idle");
    if (!idle && this.#threads.size === this.#width) return undefined;
    const thread = idle ?? new Thread(this.#source, (thread) => this.#onChange(thread));
    clearTimeout(this.#threads.get(thread));
    this.#threads.set(thread, undefined);
    return thread;
  }

  #dispatch(): void {
    for (const waiting of this.#waiting) {
      try {
        const thread = this.#freeThread();
        if (thread) waiting.resolve(thread.run(waiting.task));
        // There is no telling when a stuck thread will be done.
        else if ([...this.#threads.keys()].every(({ state }) => state === "stuck")) throw failures.stuck();
        else return;
      } catch (error) {
        waiting.reject(error);
      }
      this.#waiting.delete(waiting);
    }
  }

  run(task: Task): Promise<unknown> {
    const { signal } = task;
    signal?.throwIfAborted();
    if (this.#waiting.size >= MAX_WAITING) throw failures.busy();
    let leave: () => void;
    return new Promise((resolve, reject) => {
      const waiting = { task, resolve, reject };
      leave = () => void (this.#waiting.delete(waiting) && reject(signal!.reason));
      signal?.addEventListener("abort", leave);
      this.#waiting.add(waiting);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", leave));
  }

  close(): void {
    for (const thread of this.#threads.keys()) if (thread.state === "idle") thread.end();
  }
}
