// Splits 64 bytes of ASCII at once, with one bit a byte. It answers only where it is sure to agree with `pieceEnd`,
// and is several times faster because it has no branch to mispredict.

export const WINDOW: usize = 64;

/** Which of 16 bytes are from `low` to `high`. */
function within(bytes: v128, low: u32, high: u32): u64 {
  return i8x16.bitmask(i8x16.le_u(i8x16.sub(bytes, i8x16.splat(<i8> low)), i8x16.splat(<i8> (high - low))));
}

export function mask(at: usize, low: u32, high: u32): u64 {
  return inline.always(within(v128.load(at), low, high)) | inline.always(within(v128.load(at, 16), low, high)) << 16 |
    inline.always(within(v128.load(at, 32), low, high)) << 32 |
    inline.always(within(v128.load(at, 48), low, high)) << 48;
}

/** For a window that starts a piece: where later pieces start, as far as that is certain. */
export function pieceStarts(at: usize): u64 {
  const lower = inline.always(mask(at, 97, 122)), upper = inline.always(mask(at, 65, 90));
  const digit = inline.always(mask(at, 48, 57)), blank = inline.always(mask(at, 32, 32));
  const newline = inline.always(mask(at, 10, 10)) | inline.always(mask(at, 13, 13));
  const white = blank | inline.always(mask(at, 9, 13));
  const letter = lower | upper, space = white & ~newline, symbol = ~(letter | digit | white);

  // Adding a bit at the start of a run carries through it: that clears the run and sets the bit after it.
  const symbolTail = newline & ~(newline + (newline & symbol << 1));
  const afterIndent = (space + (space & newline << 1)) & ~space;

  const run = white & ~symbolTail;
  const symbolStart = symbol & ~((symbol | blank) << 1);
  let starts = symbolStart | run & ~(run << 1) | ~newline & newline << 1 | space & ~white >> 1 |
    letter & ~((letter | space | symbolStart) << 1) | upper & lower << 1;
  const fourthDigit = digit & digit << 1 & digit << 2;
  for (let group = digit & ~(digit << 1); group; group = group << 3 & fourthDigit) starts |= group;

  // Left to `pieceEnd`: other scripts, contractions, a slash after a line break, and a line of only spaces.
  const hard = inline.always(mask(at, 128, 255)) | inline.always(mask(at, 39, 39)) & letter << 1 |
    inline.always(mask(at, 47, 47)) & newline << 1 | afterIndent & newline;
  const settled = ~white & (hard - 1) & ~hard;
  return settled ? starts & ~1 & u64.MAX_VALUE >> clz(settled) : 0;
}
