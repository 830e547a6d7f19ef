// The three tables by which wasm/tokens/bound.ts knows that no token starts inside a character.

const TABLE_BYTES = 2 ** 13;
const [CHARACTERS, STARTS_INSIDE, ENDS_INSIDE] = [0, 1, 2];

const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;
const widthOf = (lead: number): number => lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;

export function edgeTables(tokens: Uint8Array[]): Uint8Array {
  const tables = new Uint8Array(3 * TABLE_BYTES);
  const mark = (table: number, bit: number): void => void (tables[table * TABLE_BYTES + (bit >> 3)] |= 1 << (bit & 7));
  for (const token of tokens) {
    const first = token.findIndex((byte) => !isContinuation(byte));
    if (first < 0) continue;
    const last = token.findLastIndex((byte) => !isContinuation(byte));
    const width = widthOf(token[last]);
    const edgeBefore = (at: number): number => token[at - 1] | token[at] << 8;
    if (first > 0) mark(STARTS_INSIDE, edgeBefore(first));
    if (last > 0 && last + width > token.length) mark(ENDS_INSIDE, edgeBefore(last));
    if (last === 0 && width === token.length && (width === 2 || width === 3)) {
      mark(CHARACTERS, new TextDecoder("utf-8", { ignoreBOM: true }).decode(token).charCodeAt(0));
    }
  }
  return tables;
}
