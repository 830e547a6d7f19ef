// What the pool and its workers say to each other.
import type { Job, Output } from "../../jobs/job.ts";
import type { ReadErrorCode } from "../../base/errors.ts";
import type { CodecName, KernelName } from "../../kernels/wasm.ts";

export type AssetName = KernelName | CodecName | "fonts" | "extraFonts";

/**
 * Without `buffer`, the worker asks for ranges and waits for each in `shared`. Bytes travel as bare buffers, because
 * Deno visits every index of a typed array that is posted.
 */
export type ToWorker =
  | { type: "job"; job: Job; size: number; buffer?: ArrayBuffer; shared: SharedArrayBuffer }
  | { type: "asset"; name: AssetName; value?: unknown; failure?: string };

/** With `retire`, the worker asks to be replaced. */
export type FromWorker =
  | { type: "asset"; name: AssetName }
  | { type: "range"; start: number; end: number }
  | { type: "progress" }
  | { type: "done"; output: Output; retire: boolean }
  | { type: "failed"; code?: ReadErrorCode; message: string; retire: boolean };

/** Slots at the start of the shared buffer, each 0 or 1. The bytes of a range follow them. */
export const [STOP, RANGE_READY] = [0, 1];
const FLAG_BYTES = 8;
export const RANGE_BYTES = 128 * 1024;

export const newShared = (): SharedArrayBuffer => new SharedArrayBuffer(FLAG_BYTES + RANGE_BYTES);
export const flagsOf = (shared: SharedArrayBuffer): Int32Array => new Int32Array(shared, 0, 2);
export const rangeOf = (shared: SharedArrayBuffer): Uint8Array => new Uint8Array(shared, FLAG_BYTES);
