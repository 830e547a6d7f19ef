// Resizes rows of RGB or RGBA bytes: down the columns first, then across.
// The caller owns all memory from `base()` up, and leaves 32 spare bytes after each buffer.

/** Three 64-bit sums of alpha steps: all of them, those at dark pixels, and those at light ones. */
const OUTLINE = memory.data(24, 8);
/** Taken off each column's sum, so that it fits a signed 16-bit lane even where a filter overshoots. */
const BIAS: i32 = 1 << 14;

export function base(): usize {
  return (__heap_base + 63) & ~63;
}

export function outline(): usize {
  return OUTLINE;
}

export function isOpaque(at: usize, pixels: u32): bool {
  const end = at + (pixels << 2);
  let all = i32x4.splat(-1);
  for (; at + 32 <= end; at += 32) all = v128.and(all, v128.and(v128.load(at), v128.load(at, 16)));
  for (; at < end; at += 4) all = v128.and(all, v128.load32_splat(at));
  return i32x4.all_true(i32x4.ge_u(all, i32x4.splat(0xff000000)));
}

/** Each 16-bit lane over 255, rounded. */
function over255(products: v128): v128 {
  const sum = i16x8.add(products, i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(sum, i16x8.shr_u(sum, 8)), 8);
}

/** Each byte of four pixels times its own pixel's alpha, as a fraction. */
function timesAlpha(bytes: v128, pixels: v128): v128 {
  const alphas = v128.shuffle<u8>(pixels, pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
  return i8x16.narrow_i16x8_u(
    over255(i16x8.extmul_low_i8x16_u(bytes, alphas)),
    over255(i16x8.extmul_high_i8x16_u(bytes, alphas)),
  );
}

function addToOutline(left: u32, right: u32): void {
  const ink = max(left, right);
  const step: u64 = (ink >> 24) - (min(left, right) >> 24);
  const luma = ((ink & 255) * 77 + (ink >> 8 & 255) * 150 + (ink >> 16 & 255) * 29) >> 8;
  store<u64>(OUTLINE, load<u64>(OUTLINE) + step);
  if (luma < 90) store<u64>(OUTLINE, load<u64>(OUTLINE, 8) + step, 8);
  if (luma > 200) store<u64>(OUTLINE, load<u64>(OUTLINE, 16) + step, 16);
}

/**
 * Multiplies a row's colours by their alpha, and adds to `outline()` what borders on its transparent parts.
 * Returns whether there were any.
 */
export function premultiply(at: usize, width: u32): bool {
  if (isOpaque(at, width)) return false;
  const alpha = i32x4.splat(0xff000000);
  let left: u32 = 0;
  for (const end = at + (width << 2); at < end; at += 16) {
    const four = v128.load(at);
    if (v128.any_true(v128.and(v128.xor(four, i32x4.splat(left)), alpha))) {
      for (let next = at; next < min(end, at + 16); next += 4) {
        addToOutline(left, load<u32>(next));
        left = load<u32>(next);
      }
    } else {
      left = i32x4.extract_lane(four, 3);
      if (left >= 0xff000000) continue;
    }
    v128.store(at, inline.always(timesAlpha(v128.or(four, alpha), four)));
  }
  return true;
}

/** Lays premultiplied pixels on a grey ground. */
export function layOn(at: usize, pixels: u32, ground: u32): void {
  const alpha = i32x4.splat(0xff000000);
  for (const end = at + (pixels << 2); at < end; at += 16) {
    const four = v128.load(at);
    const showing = inline.always(timesAlpha(i8x16.splat(<i8> ground), v128.not(four)));
    v128.store(at, v128.or(i8x16.add_sat_u(four, showing), alpha));
  }
}

function weighed(at: usize, weight: v128): v128 {
  return i16x8.mul(v128.load8x8_u(at), weight);
}

/** Writes a 16-bit sum for each byte of a row. `taps` holds `count` rows, each an address and a weight in 128ths. */
export function mixRows(taps: usize, count: u32, bytes: u32, sums: usize): void {
  const bias = i16x8.splat(<i16> -BIAS);
  for (let x: usize = 0; x < bytes; x += 32, sums += 64) {
    let a = bias, b = bias, c = bias, d = bias;
    for (let tap = taps; tap < taps + (count << 3); tap += 8) {
      const at = load<u32>(tap) + x, weight = v128.load16_splat(tap, 4);
      a = i16x8.add(a, weighed(at, weight));
      b = i16x8.add(b, weighed(at + 8, weight));
      c = i16x8.add(c, weighed(at + 16, weight));
      d = i16x8.add(d, weighed(at + 24, weight));
    }
    v128.store(sums, a);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
  }
}

/** Two neighbouring pixels of sums, times their two weights. */
function pairAt(at: usize, weights: usize, channels: u32): v128 {
  const two = v128.load(at);
  const paired = channels === 3
    ? v128.shuffle<u16>(two, two, 0, 3, 1, 4, 2, 5, 6, 7)
    : v128.shuffle<u16>(two, two, 0, 4, 1, 5, 2, 6, 3, 7);
  return i32x4.dot_i16x8_s(paired, v128.load32_splat(weights));
}

function pixelAt(sums: usize, plan: usize, pairs: u32, channels: u32): v128 {
  const at = sums + load<u32>(plan), step = channels << 2;
  let sum = inline.always(pairAt(at, plan + 4, channels));
  if (pairs > 1) sum = i32x4.add(sum, inline.always(pairAt(at + step, plan + 8, channels)));
  if (pairs > 2) sum = i32x4.add(sum, inline.always(pairAt(at + 2 * step, plan + 12, channels)));
  for (let pair: u32 = 3; pair < pairs; pair++) {
    sum = i32x4.add(sum, inline.always(pairAt(at + pair * step, plan + 4 + (pair << 2), channels)));
  }
  return i32x4.shr_s(sum, 14);
}

function mixAcross(sums: usize, plan: usize, pairs: u32, channels: u32, width: u32, out: usize): void {
  const stride = (pairs + 1) << 2, rounding = i16x8.splat(<i16> 64), unbias = i16x8.splat(<i16> (BIAS >> 7));
  const alpha = i32x4.splat(channels === 3 ? 0xff000000 : 0);
  for (const end = out + (width << 2); out < end; out += 8, plan += 2 * stride) {
    const two = i16x8.narrow_i32x4_s(
      inline.always(pixelAt(sums, plan, pairs, channels)),
      inline.always(pixelAt(sums, plan + stride, pairs, channels)),
    );
    const levels = i16x8.add(i16x8.shr_s(i16x8.add_sat_s(two, rounding), 7), unbias);
    v128.store64_lane(out, v128.or(i8x16.narrow_i16x8_u(levels, levels), alpha), 0);
  }
}

function mixAcrossUnrolled(sums: usize, plan: usize, pairs: u32, channels: u32, width: u32, out: usize): void {
  if (pairs === 1) inline.always(mixAcross(sums, plan, 1, channels, width, out));
  else if (pairs === 2) inline.always(mixAcross(sums, plan, 2, channels, width, out));
  else if (pairs === 3) inline.always(mixAcross(sums, plan, 3, channels, width, out));
  else inline.always(mixAcross(sums, plan, pairs, channels, width, out));
}

/**
 * Makes `width` RGBA pixels of the row in `sums`. For each, and one more, `plan` has the offset of the first column it
 * draws on, and then the weights of `pairs` pairs of columns, as 16-bit numbers that add up to 16,384.
 */
export function mixColumns(sums: usize, plan: usize, pairs: u32, channels: u32, width: u32, out: usize): void {
  if (channels === 3) inline.always(mixAcrossUnrolled(sums, plan, pairs, 3, width, out));
  else inline.always(mixAcrossUnrolled(sums, plan, pairs, 4, width, out));
}
