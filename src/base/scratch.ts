// Reuses the buffers of one page for the next. Fresh ones would pile up by the tens of megabytes between collections.

export type Allocate = (length: number) => Uint8Array;

/** Enough for a page of the default size to be drafted several times. */
const ARENA_BYTES = 384 * 1024;
const MAX_IDLE = 4;

const idle: Uint8Array[] = [];

/** What `allocate` returns holds old bytes, and is good only until `use` ends. */
export async function withScratch<T>(use: (allocate: Allocate) => Promise<T>): Promise<T> {
  const arena = idle.pop() ?? new Uint8Array(ARENA_BYTES);
  let used = 0;
  try {
    return await use((length) =>
      used + length > ARENA_BYTES ? new Uint8Array(length) : arena.subarray(used, used += length)
    );
  } finally {
    if (idle.length < MAX_IDLE) idle.push(arena);
  }
}
