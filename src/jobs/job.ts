// Heavy work, which runs on a worker where there are any.
import type { Codecs } from "./codecs.ts";

/** A job's input, and its line to whoever runs it. */
export interface JobContext {
  codecs: Codecs;
  size: number;
  /** Bytes of the input, good until the next call. */
  read(start: number, end: number): Uint8Array;
  /** Throws if the job should stop. */
  checkpoint(): void;
  /** Runs a long call that has no checkpoint inside, and cuts it short at the deadline where the runtime can. */
  bounded<T>(work: () => T): T;
  /** Reports one more step done. */
  progress(): void;
}

/**
 * `Args` and `Output` are plain data, which is posted between threads. A failure that is no `ReadError` is ours.
 *
 * @internal
 */
export interface Job<Args, Output> {
  /** Unique among the jobs of all formats. */
  name: string;
  /** It reads only parts of its input, so a large one is not copied to the worker. */
  byRange?: boolean;
  /** An input of up to this size takes less time than a worker does to start, so it needs none. */
  inlineBytes?: number;
  /** A large module that it always needs, which can be compiled while a worker starts. */
  module?: string;
  load(): Promise<(args: Args, context: JobContext) => Output | Promise<Output>>;
}
