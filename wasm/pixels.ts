// Passes over RGBA pixels. The caller owns all memory from `base()` up, and leaves 32 spare bytes after each buffer.

export { deflate, startDeflate } from "./deflate";
export { lookUp, unfilter } from "./unfilter";

/** The palette index, plus 1, of each 12-bit colour. */
const INDEX = memory.data(8192, 16);
/** The same for the 16 greys, as bytes, where 0 may also stand for the last index. */
const GREYS = memory.data(16, 16);
const SLOTS = memory.data(16, 16);

export function base(): usize {
  return (__heap_base + 63) & ~63;
}

/** Counts the pixels that differ from their left neighbour, but only a little: the mark of photographs and scans. */
export function countShaded(at: usize, pixels: u32): u32 {
  const zero = i32x4.splat(0);
  let total: u32 = 0;
  for (const end = at + (pixels << 2); at + 20 <= end; at += 16) {
    const left = v128.load(at);
    const right = v128.load(at, 4);
    const change = v128.or(i8x16.sub_sat_u(left, right), i8x16.sub_sat_u(right, left));
    const slight = i32x4.eq(i8x16.sub_sat_u(change, i8x16.splat(10)), zero);
    total += popcnt(i32x4.bitmask(v128.and(slight, i32x4.ne(change, zero))));
  }
  return total;
}

/** The nearest of 16 levels, for each 16-bit lane. */
function levels(values: v128): v128 {
  return i16x8.shr_u(i16x8.add(i16x8.mul(values, i16x8.splat(15)), i16x8.splat(135)), 8);
}

/** The level of red of each of 8 pixels. */
function greyLevels(a: v128, b: v128): v128 {
  const low = i32x4.splat(255);
  return inline.always(levels(i16x8.narrow_i32x4_u(v128.and(a, low), v128.and(b, low))));
}

function unlikeNext(four: v128): v128 {
  return v128.xor(four, i32x4.shr_u(four, 8));
}

/** Indexes 16 pixels at a time for as long as they are greys of the palette, as most of a page is. Returns how many. */
function indexGreys(at: usize, pixels: u32, target: usize): u32 {
  const table = v128.load(GREYS);
  let done: u32 = 0;
  for (; done + 16 <= pixels; done += 16, at += 64) {
    const a = v128.load(at), b = v128.load(at, 16), c = v128.load(at, 32), d = v128.load(at, 48);
    const unlike = v128.or(v128.or(unlikeNext(a), unlikeNext(b)), v128.or(unlikeNext(c), unlikeNext(d)));
    const greys = i8x16.narrow_i16x8_u(inline.always(greyLevels(a, b)), inline.always(greyLevels(c, d)));
    const found = i8x16.swizzle(table, greys);
    if (v128.any_true(i32x4.shl(unlike, 16)) || !i8x16.all_true(found)) break;
    v128.store(target + done, i8x16.sub(found, i8x16.splat(1)));
  }
  return done;
}

/**
 * Rounds each channel to 16 levels and writes one palette index a pixel to `target`, and the RGB palette to
 * `palette`. Returns the number of colours, or 0 if there are more than 256.
 */
export function index(at: usize, pixels: u32, target: usize, palette: usize): u32 {
  memory.fill(INDEX, 0, 8192);
  memory.fill(GREYS, 0, 16);
  let colours: u32 = 0;
  for (let end = target + pixels, retry = target; target < end; at += 16, target += 4) {
    if (target >= retry) {
      const done = indexGreys(at, <u32> (end - target), target);
      at += done << 2;
      target += done;
      retry = target + 64;
      if (target === end) break;
    }
    const four = v128.load(at);
    const redBlue = levels(v128.and(four, i32x4.splat(0xff00ff))), green = levels(i16x8.shr_u(four, 8));
    const slots = i32x4.add(
      i32x4.dot_i16x8_s(redBlue, i32x4.splat(2 << 16 | 512)),
      i32x4.dot_i16x8_s(green, i32x4.splat(32)),
    );
    const a: u32 = load<u16>(INDEX + i32x4.extract_lane(slots, 0)),
      b: u32 = load<u16>(INDEX + i32x4.extract_lane(slots, 1));
    const c: u32 = load<u16>(INDEX + i32x4.extract_lane(slots, 2)),
      d: u32 = load<u16>(INDEX + i32x4.extract_lane(slots, 3));
    store<u32>(target, a + (b << 8) + (c << 16) + (d << 24) - 0x01010101);
    if (a * b * c * <u64> d) continue;

    v128.store(SLOTS, slots);
    for (let lane: u32 = 0; lane < 4 && target + lane < end; lane++) {
      const slot = load<u32>(SLOTS + (lane << 2));
      if (!load<u16>(INDEX + slot)) {
        if (colours === 256) return 0;
        store<u32>(palette + colours * 3, (slot >> 9 | (slot >> 5 & 15) << 8 | (slot >> 1 & 15) << 16) * 17);
        store<u16>(INDEX + slot, ++colours);
        if (slot === (slot >> 9) * 0x222) store<u8>(GREYS + (slot >> 9), colours);
      }
      store<u8>(target + lane, load<u16>(INDEX + slot) - 1);
    }
  }
  return colours;
}

/** Writes PNG scanlines of 4-bit or 8-bit indexes, unfiltered. Returns their size. */
export function pack(at: usize, width: u32, height: u32, bits: u32, target: usize): u32 {
  const rowBytes = (width * bits + 7) >> 3;
  let out = target;
  for (let y: u32 = 0; y < height; y++, at += width, out += rowBytes) {
    store<u8>(out++, 0);
    if (bits === 8) memory.copy(out, at, width);
    else {
      for (let x: u32 = 0; x < rowBytes; x += 8) {
        const pairs = v128.load(at + (x << 1));
        const joined = v128.and(v128.or(i16x8.shl(pairs, 4), i16x8.shr_u(pairs, 8)), i16x8.splat(255));
        v128.store64_lane(out + x, i8x16.narrow_i16x8_u(joined, joined), 0);
      }
      if (width & 1) store<u8>(out + rowBytes - 1, load<u8>(at + width - 1) << 4);
    }
  }
  return <u32> (out - target);
}

/** Writes RGB scanlines, each as its difference from the row above; the first has one too. Returns their size. */
export function packRgb(at: usize, width: u32, height: u32, target: usize): u32 {
  const stride = width << 2;
  let out = target;
  for (let y: u32 = 0; y < height; y++, at += stride, out += 3 * width) {
    store<u8>(out++, 2);
    for (let x: u32 = 0, to = out; x < stride; x += 16, to += 12) {
      const change = i8x16.sub(v128.load(at + x), v128.load(at + x - stride));
      v128.store(to, v128.shuffle<u8>(change, change, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15, 15, 15));
    }
  }
  return <u32> (out - target);
}
