// The Huffman codes of deflate, as tables.

// An entry holds a code's length (bits 0-7), its count of extra bits (8-12), these flags, and its value (16-31).
export const LITERAL: u32 = 1 << 13;
export const END_OF_BLOCK: u32 = 1 << 14;
export const INVALID: u32 = 1 << 15;

// A Huffman code is a table by the next bits, then the count of codes of each length, then the entries in order.
const FAST_BITS = 11;
const FAST_MASK = (1 << FAST_BITS) - 1;
const COUNTS = 4 << FAST_BITS;
const SORTED = COUNTS + 4 * 16;
export const CODE_BYTES = SORTED + 4 * 288;
const LONGEST_CODE = 15;
/** Scratch, for each length the place of its next entry. */
const NEXT_INDEX: usize = 512;

function entryOf(symbol: u32, isDistance: bool, isDeflate64: bool): u32 {
  if (isDistance) {
    if (symbol >= 30 && !isDeflate64) return INVALID;
    const extra = symbol < 4 ? 0 : (symbol >> 1) - 1;
    return (symbol < 4 ? symbol + 1 : ((2 + (symbol & 1)) << extra) + 1) << 16 | extra << 8;
  }
  if (symbol < 256) return symbol << 16 | LITERAL;
  if (symbol === 256) return END_OF_BLOCK;
  if (symbol > 285) return INVALID;
  if (symbol === 285) return isDeflate64 ? 3 << 16 | 16 << 8 : 258 << 16;
  const rank = symbol - 257;
  const extra = rank < 8 ? 0 : (rank >> 2) - 1;
  return (rank < 8 ? rank + 3 : ((4 + (rank & 3)) << extra) + 3) << 16 | extra << 8;
}

/** Makes a code from the lengths of its symbols. Returns false if they are too many for their lengths. */
export function build(code: usize, lengths: usize, symbols: u32, isDistance: bool, isDeflate64: bool): bool {
  memory.fill(code, 0, SORTED);
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const count = code + COUNTS + 4 * load<u8>(lengths + symbol);
    store<u32>(count, load<u32>(count) + 1);
  }
  let total: u32 = 0;
  for (let length = 1, unused = 1; length <= LONGEST_CODE; length++) {
    const count = load<i32>(code + COUNTS + 4 * length);
    unused = 2 * unused - count;
    if (unused < 0) return false;
    store<u32>(NEXT_INDEX + 4 * length, total);
    total += count;
  }
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const length = load<u8>(lengths + symbol) as u32;
    if (length === 0) continue;
    const index = load<u32>(NEXT_INDEX + 4 * length);
    store<u32>(NEXT_INDEX + 4 * length, index + 1);
    store<u32>(code + SORTED + 4 * index, entryOf(symbol, isDistance, isDeflate64) | length);
  }
  // Codes are sent from their top bit, so `reversed` counts up from its own top bit.
  for (let index: u32 = 0, reversed: u32 = 0; index < total; index++) {
    const entry = load<u32>(code + SORTED + 4 * index);
    const length = entry & 255;
    if (length > u32(FAST_BITS)) break;
    for (let slot = reversed; slot <= u32(FAST_MASK); slot += 1 << length) store<u32>(code + 4 * slot, entry);
    let carry: u32 = 1 << length - 1;
    for (; reversed & carry; carry >>= 1) reversed ^= carry;
    reversed |= carry;
  }
  return true;
}

/** Finds a code that is too long for the table, bit by bit. */
function lookUpLong(code: usize, bits: u32): u32 {
  for (let length = 1, rank: u32 = 0, index: u32 = 0; length <= LONGEST_CODE; length++, bits >>= 1) {
    const count = load<u32>(code + COUNTS + 4 * length);
    rank = rank << 1 | bits & 1;
    if (rank < count) return load<u32>(code + SORTED + 4 * (index + rank));
    rank -= count;
    index += count;
  }
  return INVALID | LONGEST_CODE;
}

/** The entry that the bits start with, or 0 if its code is too long for the table. */
export function lookUpShort(code: usize, bits: u64): u32 {
  return load<u32>(code + 4 * (u32(bits) & FAST_MASK));
}

export function lookUp(code: usize, bits: u64): u32 {
  const entry = inline.always(lookUpShort(code, bits));
  return entry ? entry : lookUpLong(code, u32(bits));
}
