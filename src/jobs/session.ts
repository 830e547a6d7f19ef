import type { Source } from "../files/source.ts";
import { MAX_PICTURE_BASE64 } from "../base/limits.ts";
import type { Settings } from "../tool/options.ts";
import * as failures from "../base/failures.ts";
import type { Assets, Fit, Job, JobKind, Output } from "./job.ts";

export type JobInput = Source | Uint8Array;

export interface Task<Kind extends JobKind = JobKind> {
  job: Job<Kind>;
  input: JobInput;
  /** The engine calls this when the job leaves the queue. The job must stop once the returned signal aborts. */
  start(): { signal: AbortSignal; timeLeftMs: number };
  /** Gives up the job's place in the queue. */
  signal?: AbortSignal;
  /** The whole call's time limit. */
  timeoutMs: number;
  progress(): void;
}

/** Runs jobs: on workers, or inline where there are none. */
export interface Engine {
  /** How many jobs run at once. */
  readonly width: number;
  run(task: Task): Promise<Output>;
  close(): Promise<void>;
}

/** One call's use of the engine. Its jobs share the call's time limit, and waiting in the queue does not count. */
export interface MediaSession {
  available: boolean;
  width: number;
  run<Kind extends JobKind>(job: Job<Kind>, input: JobInput, progress?: () => void): Promise<Output<Kind>>;
}

export function assetsOf({ wasm, fonts }: Settings): Assets {
  return { module: (name) => wasm.module(name), fonts: () => wasm.fonts(), extraFonts: () => Promise.resolve(fonts) };
}

export function fitOf({ limits }: Settings, maxBase64 = MAX_PICTURE_BASE64): Fit {
  return {
    maxEdge: limits.maxImageEdge,
    maxTokens: Math.min(limits.maxImageTokens, limits.maxTokens),
    maxBase64: Math.min(maxBase64, MAX_PICTURE_BASE64),
    maxPixels: limits.maxImagePixels,
    maxDecodeBytes: limits.maxDecodeBytes,
  };
}

export function mediaSession(engine: Engine | undefined, { limits }: Settings, signal?: AbortSignal): MediaSession {
  let spentMs = 0;
  return {
    available: Boolean(engine),
    width: engine?.width ?? 1,
    async run<Kind extends JobKind>(job: Job<Kind>, input: JobInput, progress = (): void => {}): Promise<Output<Kind>> {
      if (!engine) throw failures.noCodecs();
      const stop = new AbortController();
      const abort = (): void => stop.abort(signal!.reason);
      let finish = (): void => {};
      const start: Task["start"] = () => {
        const [spentBefore, began] = [spentMs, performance.now()];
        const timeLeftMs = limits.timeoutMs - spentBefore;
        const timer = setTimeout(() => stop.abort(failures.timeout(limits.timeoutMs)), Math.max(0, timeLeftMs));
        finish = () => {
          clearTimeout(timer);
          spentMs = Math.max(spentMs, spentBefore + performance.now() - began);
        };
        return { signal: stop.signal, timeLeftMs };
      };

      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      try {
        return await engine.run({ job, input, start, signal, progress, timeoutMs: limits.timeoutMs } as Task) as Output<
          Kind
        >;
      } finally {
        signal?.removeEventListener("abort", abort);
        finish();
      }
    },
  };
}
