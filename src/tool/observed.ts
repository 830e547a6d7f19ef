import { ReadError } from "../base/errors.ts";
import * as failures from "../base/failures.ts";
import type { CallOptions } from "../base/input.ts";
import type { ReadResult } from "../base/results.ts";
import type { ReadEvent, Settings } from "../base/settings.ts";

/** Whatever was thrown, as the error that the caller gets. */
export function failureOf(thrown: unknown, { signal }: CallOptions): ReadError {
  if (signal?.aborted) return failures.aborted(signal.reason);
  return thrown instanceof ReadError ? thrown : failures.unexpected(thrown);
}

/** Does one read and tells `onRead`, whose own failure or delay changes nothing. It throws only a `ReadError`. */
export async function observed(
  { onRead }: Settings,
  input: unknown,
  options: CallOptions,
  read: () => Promise<ReadResult>,
  began: number = onRead ? performance.now() : 0,
): Promise<ReadResult> {
  const tell = async (end: Pick<ReadEvent, "result" | "error">): Promise<unknown> =>
    await onRead!({ input, conversation: options.conversation, ...end, ms: performance.now() - began });
  try {
    const result = await read();
    if (onRead) tell({ result }).catch(() => {});
    return result;
  } catch (thrown) {
    const error = failureOf(thrown, options);
    if (onRead) tell({ error }).catch(() => {});
    throw error;
  }
}
