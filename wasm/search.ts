// Looks for bytes, for the line kernel. Loads may touch the 64 spare bytes after a buffer.

const NEEDLE = memory.data(64);
const FOLDABLE: u32 = 1;
const INVISIBLE: u32 = 2;
/** A run that is folded covers at least 15 blocks of 16 bytes that are this far apart. */
const RUN_STRIDE: usize = 128;
const RUN_BLOCKS: u32 = 15;
const ESC: i8 = 0x1b;

/** Room for the literal that `search` is given. */
export function needleSlot(): usize {
  return NEEDLE;
}

function equal(bytes: v128, value: i8): v128 {
  return i8x16.eq(bytes, i8x16.splat(value));
}

const SURVEYED = memory.data<u8>([0x1b, 13, 10, 0x2d, 1, 0x20, 0x65]);

function splatOf(index: usize): v128 {
  return v128.load8_splat(SURVEYED + index);
}

/** One bit for each of the 16 bytes at `at` that lies before `end`. */
function within(at: usize, end: usize): u32 {
  return end - at < 16 ? (1 << <u32> (end - at)) - 1 : 0xffff;
}

/** Whether the UTF-8 character at `at` is in a block of Unicode that has invisible ones. */
function mayBeInvisible(at: usize): bool {
  const start = bswap<u32>(load<u32>(at)) >> 8;
  const two = start >> 8;
  return two === 0xc2a0 || two === 0xc2ad || two === 0xd89c || two === 0xf3a0 || start === 0xefbbbf ||
    start === 0xe28087 || (start >= 0xe2808b && start <= 0xe2808f) || (start >= 0xe280a8 && start <= 0xe280af) ||
    (start >= 0xe281a0 && start <= 0xe281a9);
}

function mayHaveRun(at: usize, end: usize): bool {
  for (let unbroken: u32 = 0; at + 16 <= end; at += RUN_STRIDE) {
    // Spaces, line ends, quotes, brackets and all but ASCII come before "+" as signed bytes.
    const bytes = v128.load(at);
    unbroken = v128.any_true(v128.or(i8x16.lt_s(bytes, i8x16.splat(0x2b)), equal(bytes, 0x2c))) ? 0 : unbroken + 1;
    if (unbroken === RUN_BLOCKS) return true;
  }
  return false;
}

function flagsAt(at: usize): u32 {
  const byte = load<u8>(at);
  if (byte >= 0x80) return mayBeInvisible(at) ? INVISIBLE : 0;
  if ((byte | 0x20) !== 0x65) return FOLDABLE;
  // "em-remin" and "ed, not ".
  const word = load<u64>(at) | 0x2020202020202020;
  return word === 0x6e696d65722d6d65 || word === 0x20746f6e202c6465 ? FOLDABLE : 0;
}

/** The flags FOLDABLE and INVISIBLE, each set if the UTF-8 text may hold such a thing. */
export function survey(at: usize, length: u32): u32 {
  const end = at + length;
  // The next byte could pass for the line feed of a last CR.
  let flags: u32 = mayHaveRun(at, end) || (length && load<u8>(end - 1) === 13) ? FOLDABLE : 0;
  // Constants that come from memory stay in registers. V8 would build a literal anew on each round.
  const escapes = splatOf(0), returns = splatOf(1), feeds = splatOf(2), signs = splatOf(3), ones = splatOf(4);
  const lower = splatOf(5), es = splatOf(6);
  for (; at < end; at += 16) {
    const bytes = v128.load(at);
    const next = v128.load(at, 1);
    const control = v128.or(equal(bytes, 0), i8x16.eq(bytes, escapes));
    const loneReturn = v128.andnot(i8x16.eq(bytes, returns), i8x16.eq(next, feeds));
    // One probe finds both the "em-" of our tag and the "ed," of our marker.
    const ours = v128.and(i8x16.eq(v128.or(bytes, lower), es), i8x16.eq(v128.or(v128.load(at, 2), ones), signs));
    let found = v128.or(v128.or(control, loneReturn), ours);
    if (!i8x16.bitmask(v128.or(found, bytes))) continue;

    found = v128.or(found, v128.or(equal(bytes, <i8> 0xc2), equal(bytes, <i8> 0xd8)));
    found = v128.or(
      found,
      v128.or(
        v128.or(equal(bytes, <i8> 0xe2), equal(bytes, <i8> 0xf3)),
        v128.and(equal(bytes, <i8> 0xef), equal(next, <i8> 0xbb)),
      ),
    );
    for (let mask = i8x16.bitmask(found) & within(at, end); mask; mask &= mask - 1) flags |= flagsAt(at + ctz(mask));
  }
  return flags;
}

function startsWith(at: usize, needle: usize, size: u32, fold: u32): bool {
  for (let index: u32 = 0; index < size; index++) {
    if ((load<u8>(at + index) | fold) !== (load<u8>(needle + index) | fold)) return false;
  }
  return true;
}

function bothAt(at: usize, first: u32, second: u32, one: v128, other: v128, folds: v128): v128 {
  return v128.and(
    i8x16.eq(v128.or(v128.load(at + first), folds), one),
    i8x16.eq(v128.or(v128.load(at + second), folds), other),
  );
}

/**
 * Whether the bytes hold the needle or an ESC. Only where the needle's bytes at `first` and `second` are both in place
 * is the rest compared. `fold` is 0x20 to ignore case, which also confuses some punctuation, and else 0.
 */
export function search(start: usize, length: u32, needle: usize, size: u32, first: u32, second: u32, fold: u32): bool {
  if (length < size) return false;
  const end = start + length - size + 1;
  const folds = i8x16.splat(<i8> fold);
  const one = v128.or(v128.load8_splat(needle + first), folds);
  const other = v128.or(v128.load8_splat(needle + second), folds);
  const escapes = i8x16.splat(ESC);
  for (let at = start; at < end; at += 64) {
    // The 64 bytes where the first probe would be are also looked at for an ESC, so each is loaded once.
    const probed = at + first;
    const a = v128.load(probed), b = v128.load(probed, 16), c = v128.load(probed, 32), d = v128.load(probed, 48);
    const paired = at + second;
    const found = v128.or(
      v128.or(
        v128.or(
          v128.and(i8x16.eq(v128.or(a, folds), one), i8x16.eq(v128.or(v128.load(paired), folds), other)),
          i8x16.eq(a, escapes),
        ),
        v128.or(
          v128.and(i8x16.eq(v128.or(b, folds), one), i8x16.eq(v128.or(v128.load(paired, 16), folds), other)),
          i8x16.eq(b, escapes),
        ),
      ),
      v128.or(
        v128.or(
          v128.and(i8x16.eq(v128.or(c, folds), one), i8x16.eq(v128.or(v128.load(paired, 32), folds), other)),
          i8x16.eq(c, escapes),
        ),
        v128.or(
          v128.and(i8x16.eq(v128.or(d, folds), one), i8x16.eq(v128.or(v128.load(paired, 48), folds), other)),
          i8x16.eq(d, escapes),
        ),
      ),
    );
    if (!v128.any_true(found)) continue;
    for (let block = at; block < min(at + 64, end); block += 16) {
      if (v128.any_true(i8x16.eq(v128.load(block + first), escapes))) return true;
      let mask = i8x16.bitmask(inline.always(bothAt(block, first, second, one, other, folds))) & within(block, end);
      for (; mask; mask &= mask - 1) if (startsWith(block + ctz(mask), needle, size, fold)) return true;
    }
  }
  for (let at: u32 = 0; at < size; at++) {
    if (load<i8>(start + at) === ESC || load<i8>(end - 1 + at) === ESC) return true;
  }
  return false;
}

/** The offset of the first byte that is not 0, or `length`. */
export function firstNonZero(start: usize, length: u32): u32 {
  for (let at: u32 = 0; at < length; at += 16) {
    const bytes = v128.load(start + at);
    if (v128.any_true(bytes)) return min(length, at + ctz(~i8x16.bitmask(equal(bytes, 0))));
  }
  return length;
}
