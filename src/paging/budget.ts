import { isPlainlyWithin, loadTokenCounter } from "../kernels/tokens.ts";
import { utf8 } from "../base/utf8.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import { NOTICE_SEPARATOR } from "./layout/sections.ts";

/** The caps on all that a model receives from one read. In a batch they are less than the limits. */
export interface Budget {
  maxBytes: number;
  maxTokens: number;
  /** Base64 characters. */
  maxMediaBytes: number;
  maxPictures: number;
  wasm: WasmLoader;
}

/** A cut changes how the text around it splits into tokens; leaving this many usually saves a second cut. */
const CUT_TOKENS = 3;
const NOTHING = new Uint8Array();

/**
 * Returns `body.length` if the body and the notice after it are within the budget. Otherwise it returns a smaller
 * length that should be, which the caller rounds down to a boundary of its own and checks again.
 */
export async function fit({ maxBytes, maxTokens, wasm }: Budget, body: Uint8Array, notice?: string): Promise<number> {
  const tail = notice ? utf8(NOTICE_SEPARATOR + notice) : NOTHING;
  const size = body.length + tail.length;
  if (size > maxBytes) return Math.max(0, maxBytes - tail.length);
  if (size <= maxTokens || await isPlainlyWithin(wasm, body, tail, maxTokens)) return body.length;
  const tokens = await loadTokenCounter(wasm);
  const target = Math.max(0, maxTokens - tokens.count(tail) - CUT_TOKENS);
  const reached = tokens.overflow(body, tail, maxTokens, target);
  return reached < 0 ? body.length : Math.min(reached, body.length - 1);
}
