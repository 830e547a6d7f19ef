// Passes over a long stretch of a file that cannot match. The system copies the next bytes on other cores while these
// are scanned, which makes it half as fast again as reading and scanning by turns.
import { MIB } from "../../base/limits.ts";
import { utf8Boundary } from "../../base/utf8.ts";
import { toReadError } from "../../files/source.ts";
import type { Reading } from "../../format/reading.ts";
import { Lines, MAX_LITERAL_BYTES, type Newline } from "../../kernels/lines.ts";
import { instantiate } from "../../kernels/wasm.ts";
import type { Needle } from "../../paging/find/passage.ts";

const CHUNK_BYTES = 2 * MIB;
/** Each chunk runs on into the next, so that a literal across their edge is seen. */
const SLOT_BYTES = CHUNK_BYTES + 2 * MAX_LITERAL_BYTES;
const READS_AHEAD = 3;

/** Less than this is not worth the memory. */
export const MIN_SKIPPED_BYTES = 16 * MIB;

/**
 * From the line that starts at `start`, finds a later line's start that is at least a chunk before anything that may
 * match, and before the end. `feeds` is how many lines on that is.
 */
export async function skipAhead(
  { source, budget }: Reading,
  needle: Needle,
  newline: Newline,
  start: number,
): Promise<{ byte: number; feeds: number }> {
  const { file, signal } = source;
  // Reads land in the kernel's memory while other calls run, so it cannot be the shared one.
  const lines = new Lines(await instantiate(budget.wasm, "lines"));
  const slots = lines.buffer((READS_AHEAD + 1) * SLOT_BYTES);
  const reads: Promise<Uint8Array>[] = [];
  let requested = 0;
  function request(): void {
    const slot = slots.subarray(requested % (READS_AHEAD + 1) * SLOT_BYTES).subarray(0, SLOT_BYTES);
    reads.push(file.readInto!(slot, start + requested++ * CHUNK_BYTES).then((count) => slot.subarray(0, count)));
    reads.at(-1)!.catch(() => {});
  }

  let [safe, feeds] = [{ byte: start, feeds: 0 }, 0];
  try {
    while (reads.length < READS_AHEAD) request();
    for (let position = start; position + SLOT_BYTES < file.size; position += CHUNK_BYTES) {
      const chunk = await reads.shift()!;
      signal?.throwIfAborted();
      if (chunk.length < SLOT_BYTES) break;
      request();
      const firstCharacter = chunk.findIndex((byte) => (byte & 0xc0) !== 0x80);
      if (needle.mayBeIn(chunk.subarray(firstCharacter, utf8Boundary(chunk, SLOT_BYTES - 1)), lines)) break;
      const own = chunk.subarray(0, CHUNK_BYTES);
      const count = lines.count(own, newline);
      // The lines after this one are the context of a match at the start of the next chunk.
      if (count > 3) safe = { byte: position + lines.skip(own, newline, 1), feeds: feeds + 1 };
      feeds += count;
    }
    return safe;
  } catch (error) {
    throw toReadError(source.name, error);
  } finally {
    await Promise.allSettled(reads);
  }
}
