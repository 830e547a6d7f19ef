// The map from a token's bytes to its rank.
import { BYTES, PAIRS, RECENT, RECENT_BITS, slotOf, STARTS, TABLE, TABLE_BITS } from "./layout";
import { markSpanned } from "./seams";

export const NO_RANK: u32 = u32.MAX_VALUE;
const RANK_MASK: u32 = (1 << 18) - 1;
const LONGEST_TOKEN: u32 = 128;
const SEXTETS = memory.data(128);

let ranks: u32 = 0;

/** The `length` bytes at `at`, for a length from 1 to 8. */
function head(at: usize, length: u32): u64 {
  return load<u64>(at) << (64 - (<u64> length << 3));
}

function hashOf(at: usize, length: u32): u64 {
  const tail: u64 = length > 8 ? rotl<u64>(load<u64>(at + length - 8), 31) : 0;
  const mixed = (head(at, min(length, 8)) ^ tail) + length;
  return (mixed ^ (mixed >> 32)) * 0x9e3779b97f4a7c15;
}

function equal(a: usize, b: usize, length: u32): bool {
  for (; length > 8; length -= 8, a += 8, b += 8) if (load<u64>(a) !== load<u64>(b)) return false;
  return head(a, length) === head(b, length);
}

function nextSlot(slot: u32): u32 {
  return slot + 1 & (1 << TABLE_BITS) - 1;
}

export function rankOf(at: usize, length: u32): u32 {
  if (length === 2) return load<u32>(PAIRS + (<u32> load<u16>(at) << 2)) - 1;
  if (length > LONGEST_TOKEN) return NO_RANK;
  const hash = hashOf(at, length);
  const tag = <u32> (hash >> 13) & ~RANK_MASK;
  for (let slot = slotOf(hash, TABLE_BITS);; slot = nextSlot(slot)) {
    const entry = load<u32>(TABLE + (slot << 2));
    if (!entry) break;
    if ((entry & ~RANK_MASK) !== tag) continue;
    const rank = (entry & RANK_MASK) - 1;
    const start = load<u32>(STARTS + (rank << 2));
    if (load<u32>(STARTS + (rank << 2), 4) - start === length && equal(start, at, length)) return rank;
  }
  return NO_RANK;
}

/** Merging asks about the same short strings again and again, and half the answers are no; both kinds are kept. */
export function recentRankOf(at: usize, length: u32): u32 {
  if (length > 11) return rankOf(at, length);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const text = v128.and(v128.load(at), i8x16.lt_s(lanes, i8x16.splat(<i8> length)));
  const key = i8x16.replace_lane(text, 11, <i8> length);
  const mixed = (<u64> i64x2.extract_lane(key, 0) ^ rotl<u64>(i64x2.extract_lane(key, 1), 29)) * 0x9e3779b97f4a7c15;
  const slot = RECENT + (slotOf(mixed, RECENT_BITS) << 4);
  if (i32x4.bitmask(i32x4.eq(v128.load(slot), key)) !== 7) {
    v128.store(slot, i32x4.replace_lane(key, 3, rankOf(at, length)));
  }
  return load<u32>(slot, 12);
}

function insert(at: usize, length: u32, rank: u32): void {
  if (length === 2) return store<u32>(PAIRS + (<u32> load<u16>(at) << 2), rank + 1);
  const hash = hashOf(at, length);
  let slot = slotOf(hash, TABLE_BITS);
  while (load<u32>(TABLE + (slot << 2))) slot = nextSlot(slot);
  store<u32>(TABLE + (slot << 2), (<u32> (hash >> 13) & ~RANK_MASK) | (rank + 1));
}

function sextet(at: usize): u32 {
  return load<u8>(SEXTETS + load<u8>(at));
}

export function loadVocabulary(at: usize, end: usize): void {
  for (let i: u32 = 0; i < 62; i++) store<u8>(SEXTETS + (i < 26 ? 65 + i : i < 52 ? 71 + i : i - 4), i);
  store<u8>(SEXTETS + 43, 62);
  store<u8>(SEXTETS + 47, 63);
  store<u8>(end, 32);

  const first = ranks;
  let out: usize = ranks ? load<u32>(STARTS + (ranks << 2)) : BYTES;
  for (; at < end; at++, ranks++) {
    store<u32>(STARTS + (ranks << 2), out);
    for (; load<u8>(at) !== 32; at += 4, out += 3) {
      store<u32>(out, bswap(sextet(at) << 26 | sextet(at + 1) << 20 | sextet(at + 2) << 14 | sextet(at + 3) << 8));
    }
    out -= u32(load<u8>(at - 1) === 61) + u32(load<u8>(at - 2) === 61);
  }
  store<u32>(STARTS + (ranks << 2), out);
  for (let rank = first; rank < ranks; rank++) {
    const start = load<u32>(STARTS + (rank << 2)), stop = load<u32>(STARTS + (rank << 2), 4);
    insert(start, stop - start, rank);
    // Most tokens are short and have no such place.
    const wide = i8x16.bitmask(i8x16.ge_u(v128.load(start), i8x16.splat(<i8> 0xe0)));
    if (stop - start > 16 || wide & ((1 << (stop - start)) - 2)) markSpanned(start, stop);
  }
}
