// The block of 512 bytes that comes before each entry of a tar archive.
export const BLOCK = 512;

const CHECKSUM = { start: 148, length: 8 };
const SPACE = 0x20;

/** A field in octal, or in base 256 if its top bit is set. It is `NaN` if it is neither. */
export function numberAt(block: Uint8Array, start: number, length: number): number {
  const field = block.subarray(start, start + length);
  if (field[0] === 0x80) return field.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  let value = 0;
  for (const byte of field) {
    if (byte >= 0x30 && byte <= 0x37) value = value * 8 + byte - 0x30;
    else if (byte === 0) break;
    else if (byte !== SPACE) return NaN;
  }
  return value;
}

/** Old archives have no signature, so the checksum is the test. Some programs summed the bytes as signed. */
export function isHeader(block: Uint8Array): boolean {
  const stated = block.length < BLOCK ? NaN : numberAt(block, CHECKSUM.start, CHECKSUM.length);
  if (!stated) return false;
  let sum = 0;
  let high = 0;
  for (let at = 0; at < BLOCK; at++) {
    const byte = at >= CHECKSUM.start && at < CHECKSUM.start + CHECKSUM.length ? SPACE : block[at];
    sum += byte;
    high += byte >> 7;
  }
  return (stated === sum || stated === sum - 256 * high) && block.subarray(0, BLOCK).includes(0);
}
