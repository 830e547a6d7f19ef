// The pool's handle on one worker.
import { Worker } from "node:worker_threads";
import { messageOf, ReadError } from "../../base/errors.ts";
import { outOfMemory } from "../../base/failures.ts";
import { MIB } from "../../base/limits.ts";
import { codeOf } from "../../files/file_system.ts";
import { readRange, type Source } from "../../files/source.ts";
import { sizeOf, type Task } from "../../jobs/session.ts";
import {
  type EndMessage,
  flagsOf,
  type FromWorker,
  newShared,
  RANGE_READY,
  rangeOf,
  STOP,
  type Supply,
  type ToWorker,
} from "./protocol.ts";
import { endsWorkersAtOnce } from "./sandbox.ts";

/** A larger input is read by range, if its job can. */
const MAX_COPIED_BYTES = 5 * MIB;
/** A crafted file can make a library fill the heap, and with a limit that ends only the worker. */
const MAX_HEAP_MB = 2048;
/** How long a job that was told to stop has to do so. */
const GRACE_MS = 250;

/**
 * ```text
 * idle → working → idle or ended            the job ends
 *        working → stopping                 its caller gives up, and has had the answer
 *                  stopping → idle or ended the job notices in time
 *                  stopping → stuck → ended it does not, and this runtime cannot end a busy worker
 * ```
 */
type State =
  | { name: "idle" | "stuck" | "ended" }
  | { name: "working"; task: Task; resolve(output: unknown): void; reject(reason: unknown): void }
  | { name: "stopping"; grace: ReturnType<typeof setTimeout> };

const copyOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

/** The input as a buffer to move to the worker, or nothing if the worker is to ask for ranges. */
async function bufferOf({ job, input }: Task): Promise<ArrayBuffer | undefined> {
  if (input instanceof Uint8Array) return copyOf(input);
  if (job.byRange && input.file.size > MAX_COPIED_BYTES) return undefined;
  const bytes = await readRange(input, 0, Infinity);
  return bytes.buffer === input.head.buffer ? copyOf(bytes) : bytes.buffer as ArrayBuffer;
}

async function valueOf({ supplies }: Task, { kind, name }: Supply): Promise<unknown> {
  if (kind === "module") return await supplies.module(name);
  return kind === "bytes" ? copyOf(await supplies.bytes(name)) : (await supplies.fonts()).map(copyOf);
}

function errorOf({ code, name, message, stack }: Extract<EndMessage, { type: "failed" }>): Error {
  return code ? new ReadError(code, message) : Object.assign(new Error(message), { name, stack });
}

export class Thread {
  readonly #worker: Worker;
  readonly #shared = newShared();
  readonly #onChange: (thread: Thread) => void;
  #state: State = { name: "idle" };

  /** `onChange` is called whenever the thread becomes idle, stuck or ended. */
  constructor(source: URL | string, onChange: (thread: Thread) => void) {
    this.#onChange = onChange;
    // The host's flags, such as --input-type or --test, are not meant for this worker, and on Deno copying its
    // environment would need a permission.
    this.#worker = new Worker(source, {
      eval: typeof source === "string",
      execArgv: [],
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    this.#worker.on("message", (message: FromWorker) => this.#receive(message));
    this.#worker.on("error", (error) => this.#lose(error)).on("exit", () => this.#lose(new Error("its worker ended")));
    this.#worker.unref();
  }

  get state(): State["name"] {
    return this.#state.name;
  }

  #enter(state: State): void {
    if (this.#state.name === "stopping") clearTimeout(this.#state.grace);
    this.#state = state;
    if (state.name === "working") this.#worker.ref();
    else if (state.name !== "stopping") {
      this.#worker.unref();
      this.#onChange(this);
    }
  }

  #post(message: ToWorker, transfer: ArrayBuffer[] = []): void {
    if (this.state !== "ended") this.#worker.postMessage(message, transfer);
  }

  #raise(...slots: number[]): void {
    const flags = flagsOf(this.#shared);
    for (const slot of slots) Atomics.store(flags, slot, 1);
    Atomics.notify(flags, RANGE_READY);
  }

  /** Answers the caller now, and tells the job to stop. It does nothing unless `task` is still the one at work. */
  #stop(task: Task, reason: unknown): void {
    if (this.#state.name !== "working" || this.#state.task !== task) return;
    this.#state.reject(reason);
    this.#raise(STOP, RANGE_READY);
    const grace = setTimeout(() => endsWorkersAtOnce ? this.end() : this.#enter({ name: "stuck" }), GRACE_MS);
    this.#enter({ name: "stopping", grace });
  }

  #lose(cause: unknown): void {
    if (this.#state.name === "working") {
      this.#state.reject(codeOf(cause) === "ERR_WORKER_OUT_OF_MEMORY" ? outOfMemory() : cause);
    }
    if (this.state !== "ended") this.#enter({ name: "ended" });
  }

  #finish(message: EndMessage): void {
    const state = this.#state;
    if (state.name === "ended") return;
    if (message.retire || state.name === "stuck") this.end();
    else this.#enter({ name: "idle" });
    if (state.name !== "working") return;
    if (message.type === "done") state.resolve(message.output);
    else state.reject(errorOf(message));
  }

  async #serve(task: Task, message: Exclude<FromWorker, EndMessage>): Promise<void> {
    if (message.type === "progress") return task.progress();
    if (message.type === "supply") {
      const reply = await valueOf(task, message.supply).then(
        (value) => ({ value }),
        (error) => ({ failure: messageOf(error) }),
      );
      return this.#post({ type: "supplied", id: message.id, ...reply });
    }
    const range = await readRange(task.input as Source, message.start, message.end);
    if (this.#state.name !== "working" || this.#state.task !== task) return;
    rangeOf(this.#shared).set(range);
    this.#raise(RANGE_READY);
  }

  #receive(message: FromWorker): void {
    const state = this.#state;
    if (message.type === "done" || message.type === "failed") this.#finish(message);
    else if (state.name === "working") this.#serve(state.task, message).catch((error) => this.#stop(state.task, error));
    else if (message.type === "supply") {
      this.#post({ type: "supplied", id: message.id, failure: "the job was stopped" });
    }
  }

  /** The thread must be idle. It is busy from this moment, and perhaps for longer than its caller waits. */
  run(task: Task): Promise<unknown> {
    const { job, args, input, supplies: { fontsKey } } = task;
    const { signal, timeLeftMs } = task.start();
    const began = Date.now();
    const send = (buffer: ArrayBuffer | undefined): void => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => this.#stop(task, signal.reason));
      flagsOf(this.#shared).fill(0);
      const size = sizeOf(input);
      const timing = { timeLeftMs: timeLeftMs - (Date.now() - began) };
      this.#post(
        { type: "job", name: job.name, args, fontsKey, ...timing, size, buffer, shared: this.#shared },
        buffer && [buffer],
      );
    };
    return new Promise((resolve, reject) => {
      this.#enter({ name: "working", task, resolve, reject });
      bufferOf(task).then(send).catch((error) => {
        // The worker never had the job.
        if (this.state === "working") this.#enter({ name: "idle" });
        reject(error);
      });
    });
  }

  end(): void {
    // Deno reports the exit during `terminate`, which must not be taken for a loss.
    this.#enter({ name: "ended" });
    this.#worker.terminate();
  }
}
