// What the pool and its workers say to each other.
import type { ReadErrorCode } from "../../base/errors.ts";

/** Something that a worker needs from the tool whose job it runs. */
export type Supply = { kind: "module" | "bytes" | "fonts"; name: string };

/**
 * Without `buffer`, the worker asks for ranges and waits for each in `shared`. Bytes travel as bare buffers, because
 * Deno visits every index of a typed array that is posted.
 */
export interface JobMessage {
  type: "job";
  name: string;
  args: unknown;
  fontsKey: string;
  timeLeftMs: number;
  size: number;
  buffer?: ArrayBuffer;
  shared: SharedArrayBuffer;
}

export type SuppliedMessage = { type: "supplied"; id: number; value?: unknown; failure?: string };

/** With `retire`, the worker asks to be replaced. A failure with no `code` is not the file's fault. */
export type EndMessage =
  | { type: "done"; output: unknown; retire: boolean }
  | { type: "failed"; code?: ReadErrorCode; name: string; message: string; stack?: string; retire: boolean };

export type ToWorker = JobMessage | SuppliedMessage;

export type FromWorker =
  | EndMessage
  | { type: "supply"; id: number; supply: Supply }
  | { type: "range"; start: number; end: number }
  | { type: "progress" };

/** Slots at the start of the shared buffer, each 0 or 1. The bytes of a range follow them. */
export const [STOP, RANGE_READY] = [0, 1];
const FLAG_BYTES = 8;
export const RANGE_BYTES = 128 * 1024;

export const newShared = (): SharedArrayBuffer => new SharedArrayBuffer(FLAG_BYTES + RANGE_BYTES);
export const flagsOf = (shared: SharedArrayBuffer): Int32Array => new Int32Array(shared, 0, 2);
export const rangeOf = (shared: SharedArrayBuffer): Uint8Array => new Uint8Array(shared, FLAG_BYTES);
