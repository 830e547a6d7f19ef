import { ReadError } from "../base/errors.ts";
import { reason } from "../base/failures.ts";

export function tooManyPixels(width: number, height: number, limit: number): ReadError {
  const message = `The image is ${width}x${height} pixels, over the limit of ${Number((limit / 1e6).toPrecision(3))} ` +
    "megapixels. Crop it or scale it down, and read that.";
  return new ReadError("file_too_large", message);
}

export function tooMuchMemory(): ReadError {
  const message = "Decoding the image needs more memory than the limit maxDecodeBytes. Scale it down, and read that.";
  return new ReadError("file_too_large", message);
}

/** The file is at fault. `cause` completes "The image is damaged or cut short (…)". */
export function invalidImage(cause: unknown): ReadError {
  const message = `The image is damaged or cut short (${reason(cause)}). Save or download it again.`;
  return new ReadError("invalid_image", message);
}

/** Calls a third-party decoder. Some trap on bad data, so a trap is laid to the file, and no other exception is. */
export function blamingTraps<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError ? invalidImage("its decoder gave up on it") : error;
  }
}
