import { fileError, type OpenFile } from "./file_system.ts";

type Reader = ReadableStreamDefaultReader<Uint8Array>;

/**
 * A file that outlives its descriptor. Work that is suspended between two pages holds one of these, and each call lends
 * it the file that the call authorized and opened. So nothing stays open between calls, and nothing is read unchecked.
 */
export class LentFile implements OpenFile {
  readonly size: number;
  readonly identity: string;
  readonly version: string;
  readonly settled: boolean;
  readonly remote?: boolean;
  readonly readAt?: OpenFile["readAt"];
  readonly isLockedAt?: OpenFile["isLockedAt"];
  /** Absent between calls. */
  #file?: OpenFile;
  #ended = false;
  /** The readers that are open on `#file`. */
  readonly #readers = new Set<Reader>();
  /** Streams that read ahead between calls wait here. */
  #waiting: (() => void)[] = [];

  constructor(file: OpenFile) {
    this.size = file.size;
    this.identity = file.identity;
    this.version = file.version;
    this.settled = file.settled;
    this.remote = file.remote;
    if (file.readAt) this.readAt = (target, position) => this.#current().readAt!(target, position);
    if (file.isLockedAt) this.isLockedAt = (position) => this.#current().isLockedAt!(position);
    this.#file = file;
  }

  #current(): OpenFile {
    if (!this.#file) throw fileError("EIO", "the file is closed");
    return this.#file;
  }

  #swap(file: OpenFile | undefined): void {
    this.#file = file;
    for (const reader of this.#readers) reader.cancel().catch(() => {});
    this.#readers.clear();
    for (const wake of this.#waiting.splice(0)) wake();
  }

  /** `file` must be the same version. */
  lend(file: OpenFile): void {
    this.#swap(file);
  }

  takeBack(): void {
    this.#swap(undefined);
  }

  /** No call will lend it a file again. */
  end(): void {
    this.#ended = true;
    this.takeBack();
  }

  readonly stream = (start: number, end: number): ReadableStream<Uint8Array> => {
    end = Math.min(end, this.size);
    let reader: Reader | undefined;
    const next = async (): Promise<Uint8Array | undefined> => {
      while (start < end) {
        while (!this.#file && !this.#ended) await new Promise<void>((wake) => this.#waiting.push(wake));
        if (!reader || !this.#readers.has(reader)) {
          this.#readers.add(reader = this.#current().stream(start, end).getReader());
        }
        const { value } = await reader.read();
        if (value) return value;
        // A reader that was cancelled by the end of a call is opened again by the next.
        if (this.#readers.delete(reader)) throw fileError("ESTALE", "The file shrank.");
      }
    };
    const release = async (): Promise<void> => {
      if (reader && this.#readers.delete(reader)) await reader.cancel();
    };
    return new ReadableStream(
      {
        async pull(controller) {
          const chunk = await next();
          if (chunk) controller.enqueue(chunk);
          start += chunk?.length ?? 0;
          if (start < end) return;
          controller.close();
          await release();
        },
        cancel: release,
      },
      { highWaterMark: 0 },
    );
  };

  /** The call that opened the real file closes it. */
  close(): void {}
}
