import { MAX_PICTURE_BASE64 } from "../base/limits.ts";
import type { Settings } from "../base/settings.ts";
import type { Fit } from "./types.ts";

/** The kernels of the gate, for the `assets` of a format that makes pictures. */
export const GATE_ASSETS: readonly string[] = ["pixels", "resample", "jpeg"];

/** Also needed by a format whose pictures may have colour profiles. */
export const LCMS = "lcms-wasm/dist/lcms.wasm";

export function fitOf({ limits }: Settings, maxBase64: number = limits.maxMediaBytes): Fit {
  return {
    maxEdge: limits.maxImageEdge,
    maxTokens: Math.min(limits.maxImageTokens, limits.maxTokens),
    maxBase64: Math.min(maxBase64, MAX_PICTURE_BASE64),
    maxPixels: limits.maxImagePixels,
    maxDecodeBytes: limits.maxDecodeBytes,
  };
}
