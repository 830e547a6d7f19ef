// Passes over RGBA pixels. The caller owns all memory from `base()` up, and leaves 32 spare bytes after each buffer.

/** Three 64-bit sums of alpha steps: all of them, those at dark pixels, and those at light ones. */
const OUTLINE = memory.data(24, 8);
/** The palette index, plus 1, of each 12-bit colour. */
const INDEX = memory.data(8192, 16);

export function base(): usize {
  return (__heap_base + 63) & ~63;
}

export function outline(): usize {
  return OUTLINE;
}

function widen(pixel: u32): v128 {
  return i16x8.extend_low_i8x16_u(i32x4.splat(pixel));
}

export function isOpaque(at: usize, pixels: u32): bool {
  const end = at + (pixels << 2);
  let all = i32x4.splat(-1);
  for (; at + 16 <= end; at += 16) all = v128.and(all, v128.load(at));
  for (; at < end; at += 4) all = v128.and(all, v128.load32_splat(at));
  return i32x4.all_true(i32x4.ge_u(all, i32x4.splat(0xff000000)));
}

/**
 * Lays the pixels on a grey ground, and adds to `outline()` what borders on their transparent parts.
 * Returns whether there were any.
 */
export function flatten(at: usize, width: u32, height: u32, ground: u32): bool {
  if (isOpaque(at, width * height)) return false;
  for (let y: u32 = 0; y < height; y++) {
    let left: u32 = 0;
    for (const end = at + (width << 2); at < end; at += 4) {
      const pixel = load<u32>(at);
      const alpha = pixel >> 24;
      if (alpha !== left >> 24) {
        const ink = max(pixel, left);
        const step: u64 = (ink >> 24) - (min(pixel, left) >> 24);
        const luma = ((ink & 255) * 77 + (ink >> 8 & 255) * 150 + (ink >> 16 & 255) * 29) >> 8;
        store<u64>(OUTLINE, load<u64>(OUTLINE) + step);
        if (luma < 90) store<u64>(OUTLINE, load<u64>(OUTLINE, 8) + step, 8);
        if (luma > 200) store<u64>(OUTLINE, load<u64>(OUTLINE, 16) + step, 16);
      }
      left = pixel;
      if (alpha === 255) continue;
      const share = i16x8.mul(widen(pixel), i16x8.splat(<i16> alpha));
      const sum = i16x8.add(share, i16x8.splat(<i16> (ground * (255 - alpha) + 128)));
      const mixed = i16x8.shr_u(i16x8.add(sum, i16x8.shr_u(sum, 8)), 8);
      store<u32>(at, i32x4.extract_lane(i8x16.narrow_i16x8_u(mixed, mixed), 0) | 0xff000000);
    }
  }
  return true;
}

/** Replaces each box of `boxWidth` by `boxHeight` pixels with its mean, in place. Boxes at the edges may be smaller. */
export function shrink(start: usize, width: u32, height: u32, boxWidth: u32, boxHeight: u32): void {
  const stride = width << 2;
  let out = start;
  for (let y: u32 = 0; y < height; y += boxHeight) {
    const rows = min(boxHeight, height - y);
    for (let x: u32 = 0; x < width; x += boxWidth, out += 4) {
      const columns = min(boxWidth, width - x);
      let sum = i32x4.splat(0);
      for (let row = start + y * stride + (x << 2), left = rows; left; left--, row += stride) {
        for (let at = row, end = row + (columns << 2); at < end; at += 4) {
          sum = i32x4.add(sum, i32x4.extend_low_i16x8_u(v128.load8x8_u(at)));
        }
      }
      const mean = f32x4.div(f32x4.convert_i32x4_u(sum), f32x4.splat(<f32> (rows * columns)));
      // Adding 2^23 leaves the rounded value in the low byte of each lane.
      const rounded = f32x4.add(mean, f32x4.splat(8388608));
      v128.store32_lane(out, i8x16.swizzle(rounded, i32x4.splat(0x0c080400)), 0);
    }
  }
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

/**
 * Rounds each channel to 16 levels and writes one palette index a pixel to `target`, and the RGB palette to
 * `palette`. Returns the number of colours, or 0 if there are more than 256.
 */
export function index(at: usize, pixels: u32, target: usize, palette: usize): u32 {
  memory.fill(INDEX, 0, 8192);
  let colours: u32 = 0;
  let last = ~load<u32>(at);
  let entry: u32 = 0;
  for (const end = target + pixels; target < end; target++, at += 4) {
    const pixel = load<u32>(at);
    if (pixel !== last) {
      last = pixel;
      const redBlue = ((pixel & 0xff00ff) * 15 + 0x870087) >> 8;
      const red = redBlue & 15, blue = redBlue >> 16 & 15, green = ((pixel >> 8 & 255) * 15 + 135) >> 8;
      const slot = INDEX + ((red << 8 | green << 4 | blue) << 1);
      entry = load<u16>(slot);
      if (!entry) {
        if (colours === 256) return 0;
        store<u32>(palette + colours * 3, (red | green << 8 | blue << 16) * 17);
        store<u16>(slot, entry = ++colours);
      }
    }
    store<u8>(target, entry - 1);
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
