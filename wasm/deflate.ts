// A zlib stream, a block at a time: greedy matching with one probe, then Huffman codes made for the data.

const LITERAL_CODES: u32 = 286;
const ALL_CODES: u32 = LITERAL_CODES + 30;
const END_OF_BLOCK: u32 = 256;
const MAX_CODE_BITS: u32 = 15;
const MIN_MATCH: u32 = 5;
const MAX_MATCH: u32 = 258;
const MAX_DISTANCE: usize = 32768;
const HASH_BITS = 14;
/** Marks a step that is a match, and one that is three literals. */
const MATCH: u32 = 1 << 31, TRIPLE: u32 = 1 << 30;

/** Where each hash was last seen. */
const RECENT = memory.data(4 << HASH_BITS, 16);
/** For literals and lengths, then distances: how often each symbol occurs, and its code above 8 bits of length. */
const COUNTS = memory.data(1280, 16);
const CODES = memory.data(1280, 16);
/** The Huffman tree: a weight and a parent for each node. */
const WEIGHTS = memory.data(2304, 16);
const PARENTS = memory.data(2304, 16);

let out: usize = 0;
let pending: u64 = 0;
let pendingBits: u32 = 0;
/** The two halves of the Adler-32 checksum. */
let low: u64 = 0, high: u64 = 0;

function get(table: usize, index: u32): u32 {
  return load<u32>(table + (index << 2));
}

function set(table: usize, index: u32, value: u32): void {
  store<u32>(table + (index << 2), value);
}

function put(bits: u64, length: u32): void {
  pending |= bits << pendingBits;
  pendingBits += length;
  store<u64>(out, pending);
  out += pendingBits >> 3;
  pending >>= pendingBits & 56;
  pendingBits &= 7;
}

function putSymbol(symbol: u32): void {
  const code = get(CODES, symbol);
  put(code >> 8, code & 255);
}

function reversed(code: u32, length: u32): u32 {
  let result: u32 = 0;
  for (; length; length--, code >>= 1) result = result << 1 | code & 1;
  return result;
}

/** Lengths and distances are coded as their top `kept` bits and a count of the extra bits below those. */
function extraBits(value: u32, kept: u32): u32 {
  return max(32 - clz(value), kept) - kept;
}

function bucket(value: u32, kept: u32): u32 {
  const extra = extraBits(value, kept);
  return (extra << (kept - 1)) + (value >> extra);
}

function lengthSymbol(length: u32): u32 {
  return length === MAX_MATCH ? 285 : 257 + bucket(length - 3, 3);
}

function tally(symbol: u32): void {
  set(COUNTS, symbol, get(COUNTS, symbol) + 1);
}

/**
 * Writes a u32 for each step: literals, or a match's length above its distance less 1. Returns their end. In RGB data
 * a match is looked for only once a pixel.
 */
function findMatches(start: usize, end: usize, steps: usize, rgb: bool): usize {
  memory.fill(RECENT, 0, 4 << HASH_BITS);
  memory.fill(COUNTS, 0, 1280);
  for (let at = start; at < end; steps += 4) {
    const slot = <u32> ((load<u64>(at) << 24) * 0x9e3779b97f4a7c15 >> (64 - HASH_BITS));
    const earlier: usize = get(RECENT, slot);
    set(RECENT, slot, <u32> at);
    let length: u32 = 0;
    if (earlier && at - earlier <= MAX_DISTANCE && load<u32>(at) === load<u32>(earlier)) {
      for (let same: u32 = 16; same === 16 && length < MAX_MATCH; length += same) {
        same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(at + length), v128.load(earlier + length))));
      }
      length = min(min(length, MAX_MATCH), <u32> (end - at));
    }
    if (length < MIN_MATCH && rgb && at + 3 <= end) {
      tally(load<u8>(at));
      tally(load<u8>(at, 1));
      tally(load<u8>(at, 2));
      store<u32>(steps, TRIPLE | load<u32>(at) & 0xffffff);
      at += 3;
    } else if (length < MIN_MATCH) {
      tally(load<u8>(at));
      store<u32>(steps, load<u8>(at++));
    } else {
      const back = <u32> (at - earlier - 1);
      tally(lengthSymbol(length));
      tally(LITERAL_CODES + bucket(back, 2));
      store<u32>(steps, MATCH | length << 16 | back);
      at += length;
    }
  }
  return steps;
}

/** Sets the code length of each symbol in use, with no count taken as less than `floor`. Returns the longest. */
function measureCodes(first: u32, symbols: u32, floor: u32): u32 {
  // Two symbols are always in use, so that the code is complete.
  for (let i: u32 = 0; i < symbols; i++) {
    set(WEIGHTS, i, i < 2 || get(COUNTS, first + i) ? max(get(COUNTS, first + i), floor) : 0);
  }
  memory.fill(PARENTS, 0, 2304);
  for (let nodes = symbols;; nodes++) {
    // Each is a weight above a node's number.
    let least = u64.MAX_VALUE, second = u64.MAX_VALUE;
    for (let i: u32 = 0; i < nodes; i++) {
      const key: u64 = get(WEIGHTS, i) && !get(PARENTS, i) ? <u64> get(WEIGHTS, i) << 32 | i : u64.MAX_VALUE;
      second = min(second, max(least, key));
      least = min(least, key);
    }
    if (second === u64.MAX_VALUE) break;
    set(WEIGHTS, nodes, <u32> (least >> 32) + <u32> (second >> 32));
    set(PARENTS, <u32> least, nodes);
    set(PARENTS, <u32> second, nodes);
  }
  let longest: u32 = 0;
  for (let i: u32 = 0; i < symbols; i++) {
    let depth: u32 = 0;
    for (let node = get(PARENTS, i); node; node = get(PARENTS, node)) depth++;
    set(CODES, first + i, depth);
    longest = max(longest, depth);
  }
  return longest;
}

function makeCodes(first: u32, symbols: u32): void {
  let floor: u32 = 1;
  while (measureCodes(first, symbols, floor) > MAX_CODE_BITS) floor <<= 2;
  for (let length: u32 = 1, code: u32 = 0; length <= MAX_CODE_BITS; length++, code <<= 1) {
    for (let i = first; i < first + symbols; i++) {
      if ((get(CODES, i) & 255) === length) set(CODES, i, reversed(code++, length) << 8 | length);
    }
  }
}

function sumOf(lanes: v128): u64 {
  const halves = i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes));
  return i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1);
}

function addToChecksum(at: usize, end: usize): void {
  while (at + 16 <= end) {
    // No lane overflows within this many bytes.
    const size = min(end - at, 4096) & ~15;
    let sums = i32x4.splat(0), earlier = sums, weighted = sums;
    for (const stop = at + size; at < stop; at += 16) {
      const first = v128.load8x8_u(at), second = v128.load8x8_u(at, 8), both = i16x8.add(first, second);
      earlier = i32x4.add(earlier, sums);
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(both));
      weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(first, i16x8(16, 15, 14, 13, 12, 11, 10, 9)));
      weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(second, i16x8(8, 7, 6, 5, 4, 3, 2, 1)));
    }
    high = (high + low * size + 16 * sumOf(earlier) + sumOf(weighted)) % 65521;
    low = (low + sumOf(sums)) % 65521;
  }
  for (; at < end; at++) high += low += load<u8>(at);
  low %= 65521;
  high %= 65521;
}

function putStep(step: u32): void {
  if (step & TRIPLE) {
    const a = get(CODES, step & 255), b = get(CODES, step >> 8 & 255), c = get(CODES, step >> 16 & 255);
    return put((<u64> (c >> 8) << (b & 255) | b >> 8) << (a & 255) | a >> 8, (a + b + c) & 255);
  }
  const length = step >> 16 & 511, back = step & 0xffff;
  inline.always(putSymbol(step & MATCH ? lengthSymbol(length) : step));
  if (!(step & MATCH)) return;
  const lengthBits = length === MAX_MATCH ? 0 : extraBits(length - 3, 3), distanceBits = extraBits(back, 2);
  put((length - 3) & ((1 << lengthBits) - 1), lengthBits);
  putSymbol(LITERAL_CODES + bucket(back, 2));
  put(back & ((1 << distanceBits) - 1), distanceBits);
}

/** Starts a stream, with a 32 KB window. */
export function startDeflate(): void {
  pending = 0x0178;
  pendingBits = 16;
  low = 1;
  high = 0;
}

/**
 * Compresses one block to `target`, which has room for twice the length and 512 more; `steps` has room for four times
 * it. Returns the number of bytes that are complete.
 */
export function deflate(start: usize, length: u32, rgb: bool, last: bool, steps: usize, target: usize): u32 {
  const stepsEnd = findMatches(start, start + length, steps, rgb);
  tally(END_OF_BLOCK);
  makeCodes(0, LITERAL_CODES);
  makeCodes(LITERAL_CODES, ALL_CODES - LITERAL_CODES);

  out = target;
  put(0b100 | u32(last), 3); // a block with its own codes
  put(29 | 29 << 5 | 15 << 10, 14); // every symbol's length follows
  // Those lengths are themselves coded: 4 bits for each of 0 to 15, and no repeat codes.
  for (let i = 0; i < 19; i++) put(i < 3 ? 0 : 4, 3);
  for (let i: u32 = 0; i < ALL_CODES; i++) put(reversed(get(CODES, i) & 255, 4), 4);

  for (; steps < stepsEnd; steps += 4) inline.always(putStep(load<u32>(steps)));
  putSymbol(END_OF_BLOCK);
  addToChecksum(start, start + length);
  if (last) {
    put(0, -pendingBits & 7);
    put(bswap(<u32> (high << 16 | low)), 32);
  }
  return <u32> (out - target);
}
