const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text, or `undefined` if the bytes are not valid UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The nearest offset at or before `offset` that is not inside a UTF-8 character. */
export function utf8Boundary(bytes: Uint8Array, offset: number): number {
  const lowest = Math.max(0, offset - 3);
  while (offset > lowest && (bytes[offset] & 0xc0) === 0x80) offset--;
  return offset;
}
