// Line scanning. The caller owns all memory from `base()` up, and leaves 64 spare bytes after each buffer.
//
// A line end is given as its code unit, `unit`, as that lies in memory, and the unit's `width`: 1, 2 or 4 bytes.

export { edgeState, nextEdge } from "./json";
export { firstNonZero, needleSlot, search, survey } from "./search";

const GUTTER = memory.data(32);
const GUTTER_TAB = GUTTER + 16;

let crlfSeen: i32 = 0;

export function base(): usize {
  return (__heap_base + 63) & ~63;
}

function narrowMask(at: usize): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(10)));
}

/** One bit for each line feed in the 16 bytes at `at` that ends by `end`, set at its last byte. */
function newlineMask(at: usize, end: usize, unit: u32, width: u32): u32 {
  const bytes = v128.load(at);
  let mask: u32;
  if (width === 1) mask = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8> unit)));
  else if (width === 2) mask = i8x16.bitmask(i16x8.eq(bytes, i16x8.splat(<i16> unit))) & 0xaaaa;
  else mask = i8x16.bitmask(i32x4.eq(bytes, i32x4.splat(unit))) & 0x8888;
  return end - at < 16 ? mask & ((1 << <u32> (end - at)) - 1) : mask;
}

/** The number of line feeds. */
export function count(at: usize, length: u32, unit: u32, width: u32): u32 {
  const end = at + length;
  let total: u32 = 0;
  if (width === 1) {
    const needle = i8x16.splat(<i8> unit);
    // A byte lane gains at most 4 a round, so 32 rounds cannot overflow it.
    while (end - at >= 2048) {
      let lanes = i8x16.splat(0);
      for (const stop = at + 2048; at < stop; at += 64) {
        const low = i8x16.add(i8x16.eq(v128.load(at), needle), i8x16.eq(v128.load(at, 16), needle));
        const high = i8x16.add(i8x16.eq(v128.load(at, 32), needle), i8x16.eq(v128.load(at, 48), needle));
        lanes = i8x16.sub(lanes, i8x16.add(low, high));
      }
      const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(lanes));
      total += i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1) + i32x4.extract_lane(sums, 2) +
        i32x4.extract_lane(sums, 3);
    }
  }
  for (; at < end; at += 16) total += popcnt(newlineMask(at, end, unit, width));
  return total;
}

/** The offset just past line feed number `lines` (from 1), or `length` if there are fewer. */
export function skip(start: usize, length: u32, unit: u32, width: u32, lines: u32): u32 {
  const end = start + length;
  let at = start;
  // Counting is several times quicker than finding, so whole blocks are passed by it.
  for (; lines > 16 && end - at >= 2048; at += 2048) {
    const passed = count(at, 2048, unit, width);
    if (passed >= lines) break;
    lines -= passed;
  }
  for (; at < end; at += 16) {
    let mask = newlineMask(at, end, unit, width);
    const found = popcnt(mask);
    if (found >= lines) {
      while (--lines) mask &= mask - 1;
      return <u32> (at - start) + ctz(mask) + 1;
    }
    lines -= found;
  }
  return length;
}

/** Writes the offsets just past the first `lines` line feeds, of which there must be that many. */
export function ends(start: usize, length: u32, unit: u32, width: u32, lines: u32, target: usize): void {
  const full = target + (lines << 2);
  for (let at = start; target < full; at += 16) {
    let mask = inline.always(newlineMask(at, start + length, unit, width));
    for (; mask && target < full; mask &= mask - 1, target += 4) store<u32>(target, <u32> (at - start) + ctz(mask) + 1);
  }
}

/**
 * Writes UTF-8 lines with their numbers, padded to `places`, and without CRs before line feeds or a final line feed.
 * Returns the size.
 */
export function number(at: usize, length: u32, target: usize, firstLine: f64, places: u32): u32 {
  const end = at + length;
  let gutter = GUTTER_TAB;
  v128.store(GUTTER, i8x16.splat(32));
  store<u8>(GUTTER_TAB, 9);
  for (let rest = <u64> firstLine; rest; rest /= 10) store<u8>(--gutter, 48 + <u32> (rest % 10));
  gutter = min(gutter, GUTTER_TAB - places);
  // The last digit is kept apart, because loading the gutter just after a store into it stalls the processor.
  let last = load<u8>(GUTTER_TAB - 1);
  let start = v128.load(gutter);

  let out = target;
  crlfSeen = 0;
  while (at < end) {
    v128.store(out, start);
    out += GUTTER_TAB + 1 - gutter;
    store<u8>(out - 2, last);

    if (last++ === 57) {
      last = 48;
      let digit = GUTTER_TAB - 2;
      while (load<u8>(digit) === 57) store<u8>(digit--, 48);
      store<u8>(digit, (load<u8>(digit) | 48) + 1);
      gutter = min(gutter, digit);
      start = v128.load(gutter);
    }

    for (; at < end; at += 16, out += 16) {
      v128.store(out, v128.load(at));
      const mask = narrowMask(at);
      if (!mask) continue;
      at += ctz(mask);
      out += ctz(mask);
      break;
    }
    if (at >= end) return <u32> (out - (at - end) - target);
    if (load<u8>(out - 1) === 13) {
      out--;
      crlfSeen++;
    }
    store<u8>(out++, 10);
    at++;
  }
  return length ? <u32> (out - 1 - target) : 0;
}

/** How many lines ended in CRLF in the last call of `number`. */
export function crlfCount(): i32 {
  return crlfSeen;
}

function mix(state: u64, word: u64): u64 {
  const product = (state ^ word) * 0x9e3779b97f4a7c15;
  return (product ^ (product >> 32)) * 0xd6e8feb86659fd93 + rotl<u64>(state, 23);
}

/** A 64-bit checksum against accidental change. Stored records hold its values, so it must never change. */
export function hash(at: usize, length: u32): u64 {
  const end = at + length;
  let even: u64 = length;
  let odd: u64 = 1;
  for (; end - at >= 16; at += 16) {
    even = mix(even, load<u64>(at));
    odd = mix(odd, load<u64>(at, 8));
  }
  for (; at < end; at++) even = mix(even, load<u8>(at));
  return mix(mix(even, rotl<u64>(odd, 32)), 0);
}

/** The same for the content of a page, with enough lanes that no multiplication waits for the last. It must never change. */
export function digest(at: usize, length: u32): u64 {
  const end = at + length;
  let a: u64 = 1, b: u64 = 2, c: u64 = 3, d: u64 = 4, e: u64 = 5, f: u64 = length;
  for (; end - at >= 48; at += 48) {
    a = inline.always(mix(a, load<u64>(at)));
    b = inline.always(mix(b, load<u64>(at, 8)));
    c = inline.always(mix(c, load<u64>(at, 16)));
    d = inline.always(mix(d, load<u64>(at, 24)));
    e = inline.always(mix(e, load<u64>(at, 32)));
    f = inline.always(mix(f, load<u64>(at, 40)));
  }
  return mix(mix(mix(mix(mix(mix(hash(at, <u32> (end - at)), a), b), c), d), e), f);
}
