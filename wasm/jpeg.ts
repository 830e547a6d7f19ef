// The scan of a baseline JPEG: colour conversion, DCT, quantizing and Huffman coding. The caller writes the
// tables and the headers, and owns all memory from `base()` up.

/** For luma, then chroma: 64 multipliers in 32,768ths, column by column, that scale and quantize the DCT's output. */
const SCALES = memory.data(256, 16);
/** For luma DC, luma AC, chroma DC and chroma AC: 256 u32 entries, each a code above 8 bits of length. */
const CODES = memory.data(4096, 16);
/** For each zigzag position, its coefficient's index, column by column. */
const ZIGZAG = memory.data(64, 16);
const EDGE = memory.data(1024, 16);
/** Y, Cb and Cr planes of 16 by 16 i16, in halves of a level: with one more bit the DCT would overflow. */
const PLANES = memory.data(1536, 16);
const BLOCK = memory.data(128, 16);
const QUANTIZED = memory.data(128, 16);
const LAST_DC = memory.data(12, 4);
/** In 32,768ths: the DCT's four rotations, the scales of Cb and Cr, and a quarter. */
const FACTORS = memory.data<i16>([23170, 12540, 17734, 10045, 18492, 23372, 8192]);
const HALF_ROOT = 0, SHARED = 1, LOW = 2, HIGH_LESS_ONE = 3, BLUENESS = 4, REDNESS = 5, QUARTER = 6;

let out: usize = 0;
let pending: u64 = 0;
let pendingBits: u32 = 0;

export function base(): usize {
  return (__heap_base + 63) & ~63;
}

export function scales(): usize {
  return SCALES;
}

export function codes(): usize {
  return CODES;
}

export function zigzag(): usize {
  return ZIGZAG;
}

function flushBytes(): void {
  while (pendingBits >= 8) {
    pendingBits -= 8;
    const byte = <u8> (pending >> pendingBits);
    store<u16>(out, byte);
    out += byte === 255 ? 2 : 1;
  }
}

/** Writes the code for a run of zeros and the size of `value`, then `value`. */
function put(table: usize, run: u32, value: i32): void {
  const size: u32 = 32 - clz(abs(value));
  const entry = load<u32>(table + ((run << 4 | size) << 2));
  const length = (entry & 255) + size;
  pending = pending << length | (entry >> 8 << size | (<u32> (value + (value >> 31)) & ((1 << size) - 1)));
  pendingBits += length;
  if (pendingBits < 32) return;
  const word = <u32> (pending >> (pendingBits - 32));
  // A 0xff byte needs a zero after it; a word without one goes out whole.
  if (word & 0x80808080 & ~(word + 0x01010101)) return flushBytes();
  store<u32>(out, bswap(word));
  out += 4;
  pendingBits -= 32;
}

/** Each lane times one of `FACTORS`. */
function times(vector: v128, factor: usize): v128 {
  return i16x8.q15mulr_sat_s(vector, v128.load16_splat(FACTORS + (factor << 1)));
}

/** The Arai-Agui-Nakajima DCT down eight columns at once, from rows that are `stride` apart into `BLOCK`. */
function transform(from: usize, stride: usize): void {
  const r0 = v128.load(from), r1 = v128.load(from + stride), r2 = v128.load(from + 2 * stride);
  const r3 = v128.load(from + 3 * stride), r4 = v128.load(from + 4 * stride), r5 = v128.load(from + 5 * stride);
  const r6 = v128.load(from + 6 * stride), r7 = v128.load(from + 7 * stride);
  const sum07 = i16x8.add(r0, r7), sum16 = i16x8.add(r1, r6), sum25 = i16x8.add(r2, r5), sum34 = i16x8.add(r3, r4);
  const gap07 = i16x8.sub(r0, r7), gap16 = i16x8.sub(r1, r6), gap25 = i16x8.sub(r2, r5), gap34 = i16x8.sub(r3, r4);

  const outer = i16x8.add(sum07, sum34), inner = i16x8.add(sum16, sum25), outerGap = i16x8.sub(sum07, sum34);
  const even = times(i16x8.add(i16x8.sub(sum16, sum25), outerGap), HALF_ROOT);
  v128.store(BLOCK, i16x8.add(outer, inner));
  v128.store(BLOCK, i16x8.add(outerGap, even), 32);
  v128.store(BLOCK, i16x8.sub(outer, inner), 64);
  v128.store(BLOCK, i16x8.sub(outerGap, even), 96);

  const low = i16x8.add(gap34, gap25), high = i16x8.add(gap16, gap07);
  const shared = times(i16x8.sub(low, high), SHARED);
  const turnedLow = i16x8.add(times(low, LOW), shared);
  const turnedHigh = i16x8.add(i16x8.add(high, times(high, HIGH_LESS_ONE)), shared);
  const middle = times(i16x8.add(gap25, gap16), HALF_ROOT);
  const plus = i16x8.add(gap07, middle), minus = i16x8.sub(gap07, middle);
  v128.store(BLOCK, i16x8.add(plus, turnedHigh), 16);
  v128.store(BLOCK, i16x8.sub(minus, turnedLow), 48);
  v128.store(BLOCK, i16x8.add(minus, turnedLow), 80);
  v128.store(BLOCK, i16x8.sub(plus, turnedHigh), 112);
}

/** Interleaves the rows of the first half of a block with those of the second. Three rounds transpose it. */
function interleave(from: usize, to: usize): void {
  inline.always(interleaveRows(from, to));
  inline.always(interleaveRows(from + 16, to + 32));
  inline.always(interleaveRows(from + 32, to + 64));
  inline.always(interleaveRows(from + 48, to + 96));
}

function interleaveRows(from: usize, to: usize): void {
  const a = v128.load(from), b = v128.load(from, 64);
  v128.store(to, v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
  v128.store(to, v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15), 16);
}

/** Quantizes two columns, and returns a mask of those of their 16 values that are not 0. */
function quantizeColumns(offset: usize, scale: usize): v128 {
  const first = i16x8.q15mulr_sat_s(v128.load(BLOCK + offset), v128.load(scale + offset));
  const second = i16x8.q15mulr_sat_s(v128.load(BLOCK + offset, 16), v128.load(scale + offset, 16));
  v128.store(QUANTIZED + offset, first);
  v128.store(QUANTIZED + offset, second, 16);
  return i8x16.ne(i8x16.narrow_i16x8_s(first, second), i8x16.splat(0));
}

function encodeBlock(samples: usize, component: u32): void {
  inline.always(transform(samples, 32));
  inline.always(interleave(BLOCK, QUANTIZED));
  inline.always(interleave(QUANTIZED, BLOCK));
  inline.always(interleave(BLOCK, QUANTIZED));
  inline.always(transform(QUANTIZED, 16));

  const scale = SCALES + (component ? 128 : 0);
  const a = inline.always(quantizeColumns(0, scale)), b = inline.always(quantizeColumns(32, scale));
  const c = inline.always(quantizeColumns(64, scale)), d = inline.always(quantizeColumns(96, scale));
  // A bit for each coefficient that is not 0, in zigzag order. A swizzle gives 0 for an index outside its 16.
  let ordered: u64 = 0;
  for (let position: u32 = 0; position < 64; position += 16) {
    const indexes = v128.load(ZIGZAG + position);
    const found = v128.or(
      v128.or(i8x16.swizzle(a, indexes), i8x16.swizzle(b, v128.xor(indexes, i8x16.splat(16)))),
      v128.or(
        i8x16.swizzle(c, v128.xor(indexes, i8x16.splat(32))),
        i8x16.swizzle(d, v128.xor(indexes, i8x16.splat(48))),
      ),
    );
    ordered |= <u64> i8x16.bitmask(found) << position;
  }

  const dcTable = CODES + (component ? 2048 : 0), acTable = dcTable + 1024;
  const dc: i32 = load<i16>(QUANTIZED);
  put(dcTable, 0, dc - load<i32>(LAST_DC + (component << 2)));
  store<i32>(LAST_DC + (component << 2), dc);
  let previous: u32 = 0;
  for (ordered &= ~1; ordered; ordered &= ordered - 1) {
    const position = <u32> ctz(ordered);
    let run = position - previous - 1;
    for (; run > 15; run -= 16) put(acTable, 15, 0);
    inline.always(put(acTable, run, load<i16>(QUANTIZED + (<u32> load<u8>(ZIGZAG + position) << 1))));
    previous = position;
  }
  if (previous < 63) put(acTable, 0, 0);
}

/** One channel of eight pixels. */
function channel(a: v128, b: v128, shift: i32, lowByte: v128): v128 {
  return i16x8.narrow_i32x4_u(v128.and(i32x4.shr_u(a, shift), lowByte), v128.and(i32x4.shr_u(b, shift), lowByte));
}

function loadPlanes(from: usize, stride: u32, side: u32): void {
  const lowByte = i32x4.splat(255), centre = i16x8.splat(256);
  const forRed = i16x8.splat(77), forGreen = i16x8.splat(150), forBlue = i16x8.splat(29), rounding = i16x8.splat(64);
  for (let y: u32 = 0; y < side; y++, from += stride) {
    for (let x: u32 = 0; x < side << 1; x += 16) {
      const a = v128.load(from + (x << 1)), b = v128.load(from + (x << 1), 16);
      const red = inline.always(channel(a, b, 0, lowByte)), green = inline.always(channel(a, b, 8, lowByte));
      const blue = inline.always(channel(a, b, 16, lowByte));
      const sum = i16x8.add(i16x8.add(i16x8.mul(red, forRed), i16x8.mul(green, forGreen)), i16x8.mul(blue, forBlue));
      const luma = i16x8.shr_u(i16x8.add(sum, rounding), 7);
      const to = PLANES + (y << 5) + x;
      v128.store(to, i16x8.sub(luma, centre));
      v128.store(to, times(i16x8.sub(i16x8.add(blue, blue), luma), BLUENESS), 512);
      v128.store(to, times(i16x8.sub(i16x8.add(red, red), luma), REDNESS), 1024);
    }
  }
}

/** Averages a plane of 16 by 16 into its top left 8 by 8. */
function halve(plane: usize): void {
  for (let y: u32 = 0; y < 8; y++) {
    const from = plane + (y << 6);
    const left = i32x4.extadd_pairwise_i16x8_s(i16x8.add(v128.load(from), v128.load(from, 32)));
    const right = i32x4.extadd_pairwise_i16x8_s(i16x8.add(v128.load(from, 16), v128.load(from, 48)));
    v128.store(plane + (y << 5), times(i16x8.narrow_i32x4_s(left, right), QUARTER));
  }
}

/**
 * Encodes RGBA pixels in units of `side` pixels: 16 for 4:2:0, 8 for 4:4:4. Returns the size, or 0 once it passes
 * `capacity`; the caller leaves 4096 spare bytes for the unit that does.
 */
export function encode(pixels: usize, width: u32, height: u32, side: u32, target: usize, capacity: u32): u32 {
  out = target;
  pendingBits = 0;
  memory.fill(LAST_DC, 0, 12);
  for (let top: u32 = 0; top < height; top += side) {
    for (let left: u32 = 0; left < width; left += side) {
      if (top + side <= height && left + side <= width) {
        loadPlanes(pixels + ((top * width + left) << 2), width << 2, side);
      } else {
        for (let i: u32 = 0; i < 256; i++) {
          const nearest = min(top + (i >> 4), height - 1) * width + min(left + (i & 15), width - 1);
          store<u32>(EDGE + (i << 2), load<u32>(pixels + (nearest << 2)));
        }
        loadPlanes(EDGE, 64, side);
      }
      encodeBlock(PLANES, 0);
      if (side === 16) {
        encodeBlock(PLANES + 16, 0);
        encodeBlock(PLANES + 256, 0);
        encodeBlock(PLANES + 272, 0);
        halve(PLANES + 512);
        halve(PLANES + 1024);
      }
      encodeBlock(PLANES + 512, 1);
      encodeBlock(PLANES + 1024, 2);
      if (out - target > capacity) return 0;
    }
  }
  pending = pending << 7 | 127;
  pendingBits += 7;
  flushBytes();
  return <u32> (out - target);
}
