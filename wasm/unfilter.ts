// Undoes the filters of PNG scanlines (PNG specification, section 9), and looks up their colours.

const enum Filter {
  None,
  Sub,
  Up,
  Average,
  Paeth,
}

function undoUp(at: usize, above: usize, out: usize, bytes: usize): void {
  for (let x: usize = 0; x < bytes; x += 16) v128.store(out + x, i8x16.add(v128.load(at + x), v128.load(above + x)));
}

// The other filters go a pixel at a time. What each store writes past its pixel, the next one overwrites.

function undoSub(at: usize, out: usize, bytes: usize, step: usize): void {
  let left = i32x4.splat(0);
  for (let x: usize = 0; x < bytes; x += step) {
    left = i8x16.add(left, v128.load32_zero(at + x));
    v128.store32_lane(out + x, left, 0);
  }
}

function undoAverage(at: usize, above: usize, out: usize, bytes: usize, step: usize): void {
  let left = i32x4.splat(0);
  for (let x: usize = 0; x < bytes; x += step) {
    const up = v128.load32_zero(above + x);
    const roundedUp = v128.and(v128.xor(left, up), i8x16.splat(1));
    left = i8x16.add(i8x16.avgr_u(left, up), i8x16.sub(v128.load32_zero(at + x), roundedUp));
    v128.store32_lane(out + x, left, 0);
  }
}

/** Whole pixels of each size fit this many bytes. */
const RUN: usize = 12;

function undoPaeth(at: usize, above: usize, out: usize, bytes: usize, step: usize): void {
  const pixelLanes = (1 << <i32> step) - 1;
  let left = i32x4.splat(0), corner = left;
  for (let x: usize = 0; x < bytes;) {
    // Where the left pixel equals the one above it, the prediction is the pixel above. So a run with nothing to add
    // copies the row above, as most of a screenshot does.
    if (!v128.any_true(v128.load(at + x)) && !(i16x8.bitmask(i16x8.ne(left, corner)) & pixelLanes)) {
      do {
        v128.store(out + x, v128.load(above + x));
        x += RUN;
      } while (x < bytes && !v128.any_true(v128.load(at + x)));
      left = corner = v128.load8x8_u(above + x - step);
    }
    for (const stop = min(bytes, x + RUN); x < stop; x += step) {
      const up = v128.load8x8_u(above + x);
      const rise = i16x8.sub(up, corner), run = i16x8.sub(left, corner);
      const toLeft = i16x8.abs(rise), toUp = i16x8.abs(run), toCorner = i16x8.abs(i16x8.add(rise, run));
      const other = v128.bitselect(corner, up, i16x8.gt_s(toUp, toCorner));
      const predicted = v128.bitselect(other, left, i16x8.gt_s(toLeft, i16x8.min_s(toUp, toCorner)));
      left = i8x16.add(predicted, v128.load8x8_u(at + x));
      corner = up;
      v128.store32_lane(out + x, i8x16.narrow_i16x8_u(left, left), 0);
    }
  }
}

/**
 * Writes to `out` the pixels, of 1, 3 or 4 bytes each, of the scanline at `line`: a filter's number and then `bytes`
 * bytes. Returns false if there is no such filter.
 */
export function unfilter(line: usize, above: usize, out: usize, bytes: usize, step: usize): bool {
  const filter = <Filter> load<u8>(line), at = line + 1;
  if (filter === Filter.None) memory.copy(out, at, bytes);
  else if (filter === Filter.Sub) undoSub(at, out, bytes, step);
  else if (filter === Filter.Up) undoUp(at, above, out, bytes);
  else if (filter === Filter.Average) undoAverage(at, above, out, bytes, step);
  else if (filter === Filter.Paeth) undoPaeth(at, above, out, bytes, step);
  return filter <= Filter.Paeth;
}

/** Writes the RGBA pixel that `table` has for each of `width` indexes of 1, 2, 4 or 8 bits. */
export function lookUp(at: usize, width: u32, bits: u32, table: usize, out: usize): void {
  const end = out + (width << 2);
  if (bits === 8) {
    for (; out < end; out += 4) store<u32>(out, load<u32>(table + (<u32> load<u8>(at++) << 2)));
  }
  for (let bit: u32 = 0; out < end; out += 4, bit += bits) {
    const index = (<u32> load<u8>(at + (bit >> 3)) << (bit & 7) & 255) >> (8 - bits);
    store<u32>(out, load<u32>(table + (index << 2)));
  }
}
