// The pool's handle on one worker.
import { Worker } from "node:worker_threads";
import { readRange, type Source } from "../../files/source.ts";
import type { Assets, Output } from "../../jobs/job.ts";
import type { Task } from "../../jobs/session.ts";
import { messageOf, ReadError } from "../../base/errors.ts";
import { MIB } from "../../base/limits.ts";
import {
  type AssetName,
  flagsOf,
  type FromWorker,
  newShared,
  RANGE_READY,
  rangeOf,
  STOP,
  type ToWorker,
} from "./protocol.ts";
import { WORKER_URL } from "./worker.ts";

/** A larger PDF is read by range. */
const MAX_COPIED_PDF_BYTES = 5 * MIB;
/** How long a job that was told to stop has to do so, before its worker is ended. */
const GRACE_MS = 250;

/** A worker starts from a file or a data URL, and this module may have come from neither. */
const BOOT = new URL(
  `data:text/javascript,${encodeURIComponent(`import { serve } from ${JSON.stringify(WORKER_URL)}; serve();`)}`,
);

const copyOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

export class Thread {
  /** False once the worker has ended, or may be unsound. */
  usable = true;
  /** Settles when the worker is no longer busy with the latest job, which may be after its caller gave up. */
  idle: Promise<void> = Promise.resolve();

  // The host's flags, such as --input-type or --test, are not meant for this worker, and on Deno copying its
  // environment would need a permission.
  readonly #worker = new Worker(BOOT, { execArgv: [], env: {} });
  readonly #shared = newShared();
  readonly #assets: Assets;
  #listener: (message: FromWorker) => void = () => {};

  constructor(assets: Assets) {
    this.#assets = assets;
    const lost = (cause: unknown): void => {
      this.usable = false;
      this.#listener({
        type: "failed",
        retire: true,
        message: cause instanceof Error ? cause.message : "its worker ended",
      });
    };
    this.#worker.on("error", lost).on("exit", lost).on("message", (message: FromWorker) => {
      if (message.type === "asset") this.#supply(message.name);
      else this.#listener(message);
    });
    this.#worker.unref();
  }

  #post(message: ToWorker, transfer: ArrayBuffer[] = []): void {
    this.#worker.postMessage(message, transfer);
  }

  async #supply(name: AssetName): Promise<void> {
    try {
      const isFonts = name === "fonts" || name === "extraFonts";
      const value = isFonts ? (await this.#assets[name]()).map(copyOf) : await this.#assets.module(name);
      this.#post({ type: "asset", name, value });
    } catch (error) {
      this.#post({ type: "asset", name, failure: messageOf(error) });
    }
  }

  #raise(...slots: number[]): void {
    const flags = flagsOf(this.#shared);
    for (const slot of slots) Atomics.store(flags, slot, 1);
    Atomics.notify(flags, RANGE_READY);
  }

  async run({ job, input, progress }: Task, signal: AbortSignal): Promise<Output> {
    const size = input instanceof Uint8Array ? input.length : input.file.size;
    const ranged = (job.kind === "inspectPdf" || job.kind === "pdfPages") && size > MAX_COPIED_PDF_BYTES;
    const bytes = input instanceof Uint8Array ? input : ranged ? undefined : await readRange(input, 0, size);
    signal.throwIfAborted();

    return new Promise((resolve, reject) => {
      let becomeIdle!: () => void;
      let grace: ReturnType<typeof setTimeout> | undefined;
      this.idle = new Promise((resolve) => becomeIdle = resolve);
      const finish = (): void => {
        clearTimeout(grace);
        signal.removeEventListener("abort", onAbort);
        this.#listener = () => {};
        this.#worker.unref();
        becomeIdle();
      };
      const stop = (reason: unknown): void => {
        reject(reason);
        this.#raise(STOP, RANGE_READY);
        grace ??= setTimeout(() => (finish(), this.end()), GRACE_MS);
      };
      const onAbort = (): void => stop(signal.reason);

      const listener = this.#listener = (message) => {
        if (message.type === "range") {
          readRange(input as Source, message.start, message.end).then((range) => {
            if (grace !== undefined || this.#listener !== listener) return;
            rangeOf(this.#shared).set(range);
            this.#raise(RANGE_READY);
          }, (error) => this.#listener === listener && stop(error));
        } else if (message.type === "progress") {
          try {
            if (grace === undefined) progress();
          } catch (error) {
            stop(error);
          }
        } else if (message.type !== "asset") {
          finish();
          if (message.retire) this.end();
          if (message.type === "done") resolve(message.output);
          else reject(message.code ? new ReadError(message.code, message.message) : new Error(message.message));
        }
      };
      signal.addEventListener("abort", onAbort);
      flagsOf(this.#shared).fill(0);
      this.#worker.ref();
      // Bytes that were read for this job alone are moved rather than copied.
      const own = !(input instanceof Uint8Array) && bytes?.buffer !== input.head.buffer;
      const buffer = bytes && (own ? bytes.buffer as ArrayBuffer : copyOf(bytes));
      this.#post({ type: "job", job, size, buffer, shared: this.#shared }, buffer && [buffer]);
    });
  }

  /** Not awaited: on Deno and Bun a worker inside a WebAssembly call ends only when the call does. */
  end(): void {
    this.usable = false;
    this.#worker.unref();
    this.#worker.terminate();
  }
}
