// The token kernel's memory map. Pages that are never touched cost nothing.

export const MEMO_BITS: u32 = 14;
export const RECENT_BITS: u32 = 15;
export const TABLE_BITS: u32 = 19;
export const SPANNED_BITS = 21;

/** One byte of character class for each 21-bit code point. */
export const CLASSES: usize = 1 << 16;
export const MEMO: usize = CLASSES + (1 << 21);
export const RECENT: usize = MEMO + (16 << MEMO_BITS);
/** The rank, plus 1, of each two-byte token. */
export const PAIRS: usize = RECENT + (16 << RECENT_BITS);
/** Open addressing: 14 bits of hash above 18 bits of rank plus 1. */
export const TABLE: usize = PAIRS + (1 << 18);
/** Where each rank's bytes start; the next rank's start is its end. */
export const STARTS: usize = TABLE + (4 << TABLE_BITS);
export const BYTES: usize = STARTS + (1 << 20);
/** A bit for each hash of the bytes around a place inside a token. */
export const SPANNED: usize = BYTES + (1 << 21);
/** A bit for each code point below 65,536 that is a token. */
export const CHARACTERS: usize = SPANNED + (1 << (SPANNED_BITS - 3));
/** A bit for the two bytes around each edge that a token crosses with only the end, or the start, of a character. */
export const STARTS_INSIDE: usize = CHARACTERS + (1 << 13);
export const ENDS_INSIDE: usize = STARTS_INSIDE + (1 << 13);
/** The byte before it is 0. */
export const INPUT: usize = ENDS_INSIDE + (1 << 13) + 64;

/** The tables use this many bits fewer. A first touch of a page takes longer than all that a small vocabulary does there. */
export let spareBits: u32 = 0;

/** For a vocabulary of up to 2 ** (18 - `bits`) tokens, before any is learned. */
export function shrinkTables(bits: u32): void {
  spareBits = bits;
}

/** One of a table's slots, by the top bits of a hash. */
export function slotOf(hash: u64, bits: u32): u32 {
  return <u32> (hash >> 64 - bits + spareBits);
}

export function reserve(end: usize): void {
  const missing = <i32> ((end + 0xffff) >> 16) - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
}
