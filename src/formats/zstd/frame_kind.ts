import { hasSignature } from "../gzip/signature.ts";

/** What kind of Zstandard frame the bytes start with, if any. */
export function frameKind(bytes: Uint8Array): "data" | "skippable" | undefined {
  if (hasSignature(bytes, "\x28\xb5\x2f\xfd")) return "data";
  if (bytes[0] >> 4 === 5 && hasSignature(bytes, "\x2a\x4d\x18", 1)) return "skippable";
}
