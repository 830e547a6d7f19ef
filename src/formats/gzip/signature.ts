export const GZIP_SIGNATURE = "\x1f\x8b\x08";

/** Whether the bytes at `start` are those of `signature`, which has one character for each. */
export function hasSignature(bytes: Uint8Array, signature: string, start = 0): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (bytes[start + index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}
