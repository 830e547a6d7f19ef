import { isUtf8 } from "node:buffer";

export { isUtf8 };

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Not `fatal`, which makes Deno's decoder up to ten times slower. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The text, or `undefined` if the bytes are not valid UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) ? decoder.decode(bytes) : undefined;
}

/** The nearest offset at or before `offset` that is not inside a UTF-8 character. */
export function utf8Boundary(bytes: Uint8Array, offset: number): number {
  const lowest = Math.max(0, offset - 3);
  while (offset > lowest && (bytes[offset] & 0xc0) === 0x80) offset--;
  return offset;
}
