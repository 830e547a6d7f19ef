// The lifetime of a walk: from the call that opens a file, through each hop by cursor that this process serves.
import { LRUCache } from "lru-cache";
import type { OpenFile } from "../files/file_system.ts";
import { LentFile } from "../files/lent.ts";
import type { Source } from "../files/source.ts";
import type { Suspended } from "../format/reading.ts";
import type { JobSession } from "../jobs/session.ts";
import type { Lines } from "../kernels/lines.ts";
import type { Target } from "./target.ts";

/** What suspended work reaches through its walk, so that it always serves the call that is pulling it. */
export interface Call {
  source: Source;
  jobs: JobSession;
  lines: Lines;
  notices: Set<string>;
  /** What it opens is closed when the call ends. */
  openBeside(suffix: string): Promise<OpenFile | undefined>;
}

export class Walk {
  /** The latest call. Between calls its file is closed. */
  call: Call;
  /** The file or member that is read, once it has been found. */
  target?: Target;
  suspended?: Suspended;
  /** It read another file too, so this one's version says nothing of its content. */
  readBeside = false;
  /** The members that it has opened, which end with it. None holds a descriptor. */
  readonly owned: OpenFile[] = [];
  #lent?: LentFile;
  #stop?: AbortController;
  readonly #abort = (): void => this.#stop?.abort(this.call.source.signal!.reason);

  constructor(call: Call) {
    this.call = call;
  }

  /** The outermost file, good for the whole walk. */
  get file(): OpenFile {
    return this.#lent ??= new LentFile(this.call.source.file);
  }

  /** Aborts with the call that is pulling, and when the walk ends. */
  get signal(): AbortSignal {
    if (!this.#stop) {
      this.#stop = new AbortController();
      this.#listen();
    }
    return this.#stop.signal;
  }

  #listen(): void {
    const { signal } = this.call.source;
    if (signal?.aborted) this.#abort();
    else signal?.addEventListener("abort", this.#abort);
  }

  /** Whether the next page would be quicker for having it. */
  get isWorthHolding(): boolean {
    return this.suspended !== undefined || this.owned.length > 0;
  }

  /** `call` must have opened the same version of the file. */
  resume(call: Call): void {
    this.call = call;
    this.#lent?.lend(call.source.file);
    if (this.#stop) this.#listen();
  }

  pause(): void {
    this.call.source.signal?.removeEventListener("abort", this.#abort);
    this.#lent?.takeBack();
  }

  async end(): Promise<void> {
    this.pause();
    this.suspended?.close();
    this.#lent?.end();
    this.#stop?.abort();
    if (this.owned.length) await Promise.allSettled(this.owned.splice(0).map(async (file) => await file.close()));
  }
}

const MAX_HELD = 8;
const HELD_MS = 10 * 60_000;

/** The walks of one tool that wait for their next hop, by cursor. One that is dropped starts afresh from its record. */
export class HeldWalks {
  #walks?: LRUCache<string, { walk: Walk; since: number }>;

  /** `walk` must be paused. */
  hold(cursor: string, walk: Walk): void {
    this.#walks ??= new LRUCache({ max: MAX_HELD, dispose: ({ walk }, _, why) => why === "evict" && walk.end() });
    this.#walks.set(cursor, { walk, since: Date.now() });
  }

  /** The caller holds it again, or ends it. */
  take(cursor: string): Walk | undefined {
    const held = this.#walks?.get(cursor);
    this.#walks?.delete(cursor);
    return held?.walk;
  }

  /** Ends the walks that have waited for `ms` or more. */
  async expire(ms: number = HELD_MS): Promise<void> {
    if (!this.#walks?.size) return;
    const old = [...this.#walks].filter(([, { since }]) => Date.now() - since >= ms);
    await Promise.all(old.map(([cursor]) => this.take(cursor)!.end()));
  }
}
