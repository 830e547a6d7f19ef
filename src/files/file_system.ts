/** What is at a path, when it is not a regular file. */
export type FileKind = "directory" | "fifo" | "socket" | "device";

/** A regular file, held open so that every range comes from the same one. */
export interface OpenFile {
  /** Its size in bytes. */
  readonly size: number;
  /** Which file this is, such as its device and inode; it survives an append. Empty if unknown. */
  readonly identity: string;
  /** Changes with the content: a timestamp or an ETag. */
  readonly version: string;
  /** Whether `version` is sure to change with the next edit. A timestamp of a moment ago is not. */
  readonly settled: boolean;
  /** Whether bytes are costly to fetch, so that lines are not counted just to report the total. */
  readonly remote?: boolean;
  /** The bytes from `start` up to `end`. It fails with the code `ESTALE` if it cannot serve this version. */
  stream(start: number, end: number): ReadableStream<Uint8Array>;
  /** A faster way in, for bytes at hand: fills `target` from `position` and returns the count, short at the end. */
  readAt?(target: Uint8Array, position: number): number;
  /** The same off the thread, for scans of a large file. Several may be under way at once. */
  readInto?(target: Uint8Array, position: number): Promise<number>;
  /** Whether some program holds a write lock on this byte. It takes no lock itself, and gives `undefined` if it cannot tell. */
  isLockedAt?(position: number): Promise<boolean | undefined>;
  /** Releases the file. It may be called again. */
  close(): void | Promise<void>;
}

/**
 * Where files come from. It does I/O only: paths arrive absolute, normalized and authorized. Failures are told apart
 * by their `code`: `EACCES` for a refusal, and `ESTALE` for a file that changed underneath.
 */
export interface FileSystem {
  /** Whether paths are Windows paths. */
  readonly windows?: boolean;
  /** Follows every symbolic link in a path, which need not exist. Omit it if there are no links. */
  realPath?(path: string): Promise<string>;
  /**
   * Opens what is at a real path, without blocking, or says what it is instead; `undefined` if nothing is there.
   * If a link has appeared in the path since `realPath`, it must fail with `ESTALE`.
   */
  open(path: string, options: { signal?: AbortSignal }): Promise<OpenFile | FileKind | undefined>;
  /** The names in a directory, for suggestions. */
  list?(directory: string): Promise<string[]>;
}

export function fileError(code: "EACCES" | "ESTALE" | "EIO" | "ELOOP", message: string): Error {
  return Object.assign(new Error(message), { code });
}

export function codeOf(error: unknown): unknown {
  return (error as { code?: unknown } | undefined)?.code;
}

/** A stream that opens its real one on the first read. */
export function lazyStream(open: () => Promise<ReadableStream<Uint8Array>>): ReadableStream<Uint8Array> {
  let reader: Promise<ReadableStreamDefaultReader<Uint8Array>> | undefined;
  return new ReadableStream(
    {
      async pull(controller) {
        const { value } = await (await (reader ??= open().then((stream) => stream.getReader()))).read();
        if (value) controller.enqueue(value);
        else controller.close();
      },
      cancel: async () => await (await reader)?.cancel(),
    },
    { highWaterMark: 0 },
  );
}
