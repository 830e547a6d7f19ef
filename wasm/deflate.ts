// A zlib stream of one block: greedy matching with one probe, then Huffman codes made for the data.

const LITERAL_CODES: u32 = 286;
const ALL_CODES: u32 = LITERAL_CODES + 30;
const END_OF_BLOCK: u32 = 256;
const MAX_CODE_BITS: u32 = 15;
const MIN_MATCH: u32 = 5;
const MAX_MATCH: u32 = 258;
const MAX_DISTANCE: usize = 32768;
const HASH_BITS = 14;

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

function get(table: usize, index: u32): u32 {
  return load<u32>(table + (index << 2));
}

function set(table: usize, index: u32, value: u32): void {
  store<u32>(table + (index << 2), value);
}

function put(bits: u32, length: u32): void {
  pending |= <u64> bits << pendingBits;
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

/** Writes a u32 for each literal, and for each match its length above its distance less 1. Returns their end. */
function findMatches(start: usize, end: usize, steps: usize): usize {
  memory.fill(RECENT, 0, 4 << HASH_BITS);
  memory.fill(COUNTS, 0, 1280);
  for (let at = start; at < end; steps += 4) {
    const slot = <u32> ((load<u64>(at) << 24) * 0x9e3779b97f4a7c15 >> (64 - HASH_BITS));
    const earlier: usize = get(RECENT, slot);
    set(RECENT, slot, <u32> at);
    let length: u32 = 0;
    if (earlier && at - earlier <= MAX_DISTANCE) {
      for (let same: u32 = 16; same === 16 && length < MAX_MATCH; length += same) {
        same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(at + length), v128.load(earlier + length))));
      }
      length = min(min(length, MAX_MATCH), <u32> (end - at));
    }
    if (length < MIN_MATCH) {
      tally(load<u8>(at));
      store<u32>(steps, load<u8>(at++));
    } else {
      const back = <u32> (at - earlier - 1);
      tally(lengthSymbol(length));
      tally(LITERAL_CODES + bucket(back, 2));
      store<u32>(steps, length << 16 | back);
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

function adler32(at: usize, end: usize): u32 {
  let low: u64 = 1, high: u64 = 0;
  while (at < end) {
    for (const stop = min(end, at + 0x100000); at < stop; at++) high += low += load<u8>(at);
    low %= 65521;
    high %= 65521;
  }
  return <u32> (high << 16 | low);
}

/** Compresses to `target`, which has room for twice the length and 512 more; `steps` has room for four times it. */
export function deflate(start: usize, length: u32, steps: usize, target: usize): u32 {
  const stepsEnd = findMatches(start, start + length, steps);
  tally(END_OF_BLOCK);
  makeCodes(0, LITERAL_CODES);
  makeCodes(LITERAL_CODES, ALL_CODES - LITERAL_CODES);

  out = target;
  pending = pendingBits = 0;
  put(0x0178, 16); // zlib, with a 32 KB window
  put(0b101, 3); // the last block, with its own codes
  put(29 | 29 << 5 | 15 << 10, 14); // every symbol's length follows
  // Those lengths are themselves coded: 4 bits for each of 0 to 15, and no repeat codes.
  for (let i = 0; i < 19; i++) put(i < 3 ? 0 : 4, 3);
  for (let i: u32 = 0; i < ALL_CODES; i++) put(reversed(get(CODES, i) & 255, 4), 4);

  for (; steps < stepsEnd; steps += 4) {
    const value: u32 = load<u16>(steps), matched: u32 = load<u16>(steps, 2);
    inline.always(putSymbol(matched ? lengthSymbol(matched) : value));
    if (!matched) continue;
    const lengthBits = matched === MAX_MATCH ? 0 : extraBits(matched - 3, 3), distanceBits = extraBits(value, 2);
    put((matched - 3) & ((1 << lengthBits) - 1), lengthBits);
    putSymbol(LITERAL_CODES + bucket(value, 2));
    put(value & ((1 << distanceBits) - 1), distanceBits);
  }
  putSymbol(END_OF_BLOCK);
  put(0, -pendingBits & 7);
  put(bswap(adler32(start, start + length)), 32);
  return <u32> (out - target);
}
