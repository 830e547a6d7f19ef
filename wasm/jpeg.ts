// The scan of a baseline JPEG: colour conversion, DCT, quantizing and Huffman coding. The caller writes the
// tables and the headers, and owns all memory from `base()` up.

/** For luma, then chroma: 64 f32 multipliers, column by column, that scale and quantize the DCT's output. */
const SCALES = memory.data(512, 16);
/** For luma DC, luma AC, chroma DC and chroma AC: 256 u32 entries, each a code above 8 bits of length. */
const CODES = memory.data(4096, 16);
/** For each zigzag position, its coefficient's index, column by column. */
const ZIGZAG = memory.data(64, 16);
const EDGE = memory.data(1024, 16);
/** Y, Cb and Cr planes of 16 by 16 f32. */
const PLANES = memory.data(3072, 16);
const BLOCK = memory.data(256, 16);
const QUANTIZED = memory.data(128, 16);
const LAST_DC = memory.data(12, 4);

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

function times(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

/** The Arai-Agui-Nakajima DCT down four columns at once. Rows are 64 bytes apart in, and 32 out. */
function transform(from: usize, to: usize): void {
  const r0 = v128.load(from), r1 = v128.load(from, 64), r2 = v128.load(from, 128), r3 = v128.load(from, 192);
  const r4 = v128.load(from, 256), r5 = v128.load(from, 320), r6 = v128.load(from, 384), r7 = v128.load(from, 448);
  const sum07 = f32x4.add(r0, r7), sum16 = f32x4.add(r1, r6), sum25 = f32x4.add(r2, r5), sum34 = f32x4.add(r3, r4);
  const gap07 = f32x4.sub(r0, r7), gap16 = f32x4.sub(r1, r6), gap25 = f32x4.sub(r2, r5), gap34 = f32x4.sub(r3, r4);

  const outer = f32x4.add(sum07, sum34), inner = f32x4.add(sum16, sum25), outerGap = f32x4.sub(sum07, sum34);
  const even = times(f32x4.add(f32x4.sub(sum16, sum25), outerGap), 0.707106781);
  v128.store(to, f32x4.add(outer, inner));
  v128.store(to, f32x4.add(outerGap, even), 64);
  v128.store(to, f32x4.sub(outer, inner), 128);
  v128.store(to, f32x4.sub(outerGap, even), 192);

  const low = f32x4.add(gap34, gap25), high = f32x4.add(gap16, gap07);
  const shared = times(f32x4.sub(low, high), 0.382683433);
  const turnedLow = f32x4.add(times(low, 0.5411961), shared), turnedHigh = f32x4.add(times(high, 1.306562965), shared);
  const middle = times(f32x4.add(gap25, gap16), 0.707106781);
  const plus = f32x4.add(gap07, middle), minus = f32x4.sub(gap07, middle);
  v128.store(to, f32x4.add(plus, turnedHigh), 32);
  v128.store(to, f32x4.sub(minus, turnedLow), 96);
  v128.store(to, f32x4.add(minus, turnedLow), 160);
  v128.store(to, f32x4.sub(plus, turnedHigh), 224);
}

/** Transposes 4 by 4 values. Rows are 32 bytes apart in, and 64 out. */
function transpose(from: usize, to: usize): void {
  const a = v128.load(from), b = v128.load(from, 32), c = v128.load(from, 64), d = v128.load(from, 96);
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5), abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5), cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<f64>(abLow, cdLow, 0, 2));
  v128.store(to, v128.shuffle<f64>(abLow, cdLow, 1, 3), 64);
  v128.store(to, v128.shuffle<f64>(abHigh, cdHigh, 0, 2), 128);
  v128.store(to, v128.shuffle<f64>(abHigh, cdHigh, 1, 3), 192);
}

function quantize(offset: usize, scale: usize): v128 {
  // Adding 1.5 * 2^23 rounds to an integer in the low bits.
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(v128.load(BLOCK + offset), v128.load(scale + offset)), magic), magic);
}

/** Quantizes two columns, and returns a mask of those of their 16 values that are not 0. */
function quantizeColumns(offset: usize, scale: usize): v128 {
  const first = i16x8.narrow_i32x4_s(quantize(offset, scale), quantize(offset + 16, scale));
  const second = i16x8.narrow_i32x4_s(quantize(offset + 32, scale), quantize(offset + 48, scale));
  v128.store(QUANTIZED + (offset >> 1), first);
  v128.store(QUANTIZED + (offset >> 1), second, 16);
  return i8x16.ne(i8x16.narrow_i16x8_s(first, second), i8x16.splat(0));
}

function encodeBlock(samples: usize, component: u32): void {
  transform(samples, BLOCK);
  transform(samples + 16, BLOCK + 16);
  transpose(BLOCK, samples);
  transpose(BLOCK + 16, samples + 256);
  transpose(BLOCK + 128, samples + 16);
  transpose(BLOCK + 144, samples + 272);
  transform(samples, BLOCK);
  transform(samples + 16, BLOCK + 16);

  const scale = SCALES + (component ? 256 : 0);
  const a = inline.always(quantizeColumns(0, scale)), b = inline.always(quantizeColumns(64, scale));
  const c = inline.always(quantizeColumns(128, scale)), d = inline.always(quantizeColumns(192, scale));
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

function channel(pixels: v128, shift: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, shift), i32x4.splat(255)));
}

function loadPlanes(from: usize, stride: u32, side: u32): void {
  for (let y: u32 = 0; y < side; y++, from += stride) {
    for (let x: u32 = 0; x < side << 2; x += 16) {
      const pixels = v128.load(from + x);
      const red = channel(pixels, 0), blue = channel(pixels, 16);
      const luma = f32x4.add(f32x4.add(times(red, 0.299), times(channel(pixels, 8), 0.587)), times(blue, 0.114));
      const to = PLANES + (y << 6) + x;
      v128.store(to, f32x4.sub(luma, f32x4.splat(128)));
      v128.store(to, times(f32x4.sub(blue, luma), 0.564334), 1024);
      v128.store(to, times(f32x4.sub(red, luma), 0.713267), 2048);
    }
  }
}

/** Averages a plane of 16 by 16 into its top left 8 by 8. */
function halve(plane: usize): void {
  for (let i: u32 = 0; i < 16; i++) {
    const from = plane + (i >> 1 << 7) + ((i & 1) << 5);
    const a = f32x4.add(v128.load(from), v128.load(from, 64)), b = f32x4.add(v128.load(from, 16), v128.load(from, 80));
    const sums = f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
    v128.store(plane + (i >> 1 << 6) + ((i & 1) << 4), times(sums, 0.25));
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
        encodeBlock(PLANES + 32, 0);
        encodeBlock(PLANES + 512, 0);
        encodeBlock(PLANES + 544, 0);
        halve(PLANES + 1024);
        halve(PLANES + 2048);
      }
      encodeBlock(PLANES + 1024, 1);
      encodeBlock(PLANES + 2048, 2);
      if (out - target > capacity) return 0;
    }
  }
  pending = pending << 7 | 127;
  pendingBits += 7;
  flushBytes();
  return <u32> (out - target);
}
