import * as failures from "../base/failures.ts";
import type { Source } from "../files/source.ts";
import type { Supplies } from "./codecs.ts";
import type { Job } from "./job.ts";

export type JobInput = Source | Uint8Array;

export const sizeOf = (input: JobInput): number => input instanceof Uint8Array ? input.length : input.file.size;

/** One job, as it is handed to an engine. */
export interface Task {
  job: Job<never, unknown>;
  args: unknown;
  input: JobInput;
  supplies: Supplies;
  /** The engine calls this when the job leaves the queue. The job must stop once the returned signal aborts. */
  start(): { signal: AbortSignal; timeLeftMs: number };
  /** Gives up the job's place in the queue. */
  signal?: AbortSignal;
  /** The whole call's time limit. */
  timeoutMs: number;
  progress(): void;
}

/** Runs jobs: on workers, or inline where there are none. One serves every tool of a process. */
export interface Engine {
  /** How many jobs run at once. */
  readonly width: number;
  run(task: Task): Promise<unknown>;
  close(): Promise<void>;
}

/** One call's use of the engine. Its jobs share the call's time limit, and waiting in the queue does not count. */
export class JobSession {
  readonly #engine: Engine;
  readonly #common: Pick<Task, "supplies" | "signal" | "timeoutMs">;
  #spentMs = 0;

  constructor(engine: Engine, common: Pick<Task, "supplies" | "signal" | "timeoutMs">) {
    this.#engine = engine;
    this.#common = common;
  }

  /** How many jobs are worth starting at once. */
  get width(): number {
    return this.#engine.width;
  }

  async run<Args, Output>(
    job: Job<Args, Output>,
    args: Args,
    input: JobInput,
    progress = (): void => {},
  ): Promise<Output> {
    const { signal, timeoutMs } = this.#common;
    const stop = new AbortController();
    const abort = (): void => stop.abort(signal!.reason);
    let clock: { began: number; spentBefore: number; timer: ReturnType<typeof setTimeout> } | undefined;
    const start: Task["start"] = () => {
      const timeLeftMs = timeoutMs - this.#spentMs;
      const timer = setTimeout(() => stop.abort(failures.timeout(timeoutMs)), Math.max(0, timeLeftMs));
      clock = { began: performance.now(), spentBefore: this.#spentMs, timer };
      if (signal?.aborted) abort();
      return { signal: stop.signal, timeLeftMs };
    };

    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    try {
      return await this.#engine.run({ ...this.#common, job, args, input, start, progress }) as Output;
    } finally {
      signal?.removeEventListener("abort", abort);
      if (clock) {
        clearTimeout(clock.timer);
        // Jobs that overlap are not charged twice.
        this.#spentMs = Math.max(this.#spentMs, clock.spentBefore + performance.now() - clock.began);
      }
    }
  }
}
