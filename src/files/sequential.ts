import { MIB } from "../base/limits.ts";
import type { StreamContent } from "./content.ts";
import type { OpenFile } from "./file_system.ts";
import type { Stamp } from "./held.ts";

/** A page starts a little before where the last one was read to, and a scan overshoots the line that it looks for. */
const LOOK_BACK_BYTES = 2 * MIB;

/**
 * Ranges of content that is produced in order. One stream stays live, so ranges that go forwards cost only what lies
 * between them; one that goes far back starts the stream again.
 */
export class SequentialFile implements OpenFile {
  /** `Infinity` until the end is seen, if the content does not say. */
  size: number;
  readonly identity: string;
  readonly version: string;
  readonly settled: boolean;
  readonly remote = true;
  readonly #content: StreamContent;
  readonly #pace: () => Promise<void> | undefined;
  #reader?: ReadableStreamDefaultReader<Uint8Array>;
  /** The latest chunks of `#reader`. Together they are the bytes from `#start` up to `#end`. */
  #chunks: Uint8Array[] = [];
  #start = 0;
  #end = 0;
  /** Ranges take turns with the one reader. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(content: StreamContent, { identity, version, settled }: Stamp, pace: () => Promise<void> | undefined) {
    this.size = content.size ?? Infinity;
    this.identity = identity;
    this.version = version;
    this.settled = settled;
    this.#content = content;
    this.#pace = pace;
  }

  #restart(position: number): void {
    this.close();
    this.#reader = this.#content.stream(position).getReader();
    this.#start = this.#end = position;
  }

  /** Some of the bytes from `position` on, or nothing at the end. */
  async #bytesAt(position: number): Promise<Uint8Array | undefined> {
    if (position >= this.size) return undefined;
    const nearest = position >= this.#start && position < this.#end ? 0 : this.#content.nearest?.(position) ?? 0;
    if (!this.#reader || position < this.#start || nearest > this.#end) this.#restart(nearest);

    while (position >= this.#end) {
      await this.#pace();
      const { value } = await this.#reader!.read();
      if (!value) return void (this.size = this.#end);
      this.#chunks.push(value);
      this.#end += value.length;
      while (this.#end - value.length - this.#start - this.#chunks[0].length > LOOK_BACK_BYTES) {
        this.#start += this.#chunks.shift()!.length;
      }
    }
    let [index, chunkStart] = [this.#chunks.length, this.#end];
    while (chunkStart > position) chunkStart -= this.#chunks[--index].length;
    return this.#chunks[index].subarray(position - chunkStart);
  }

  readonly stream = (start: number, end: number): ReadableStream<Uint8Array> =>
    new ReadableStream(
      {
        pull: async (controller) => {
          const turn = this.#turn.then(() => start < end ? this.#bytesAt(start) : undefined);
          this.#turn = turn.catch(() => this.close());
          const bytes = (await turn)?.subarray(0, end - start);
          if (!bytes) return controller.close();
          start += bytes.length;
          controller.enqueue(bytes);
        },
      },
      { highWaterMark: 0 },
    );

  close(): void {
    this.#reader?.cancel().catch(() => {});
    this.#reader = undefined;
    this.#chunks = [];
    this.#start = this.#end = 0;
  }
}
