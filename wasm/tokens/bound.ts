// Finds bytes at which no token can start, many times faster than tokens can be counted. The bytes less those are an
// upper bound, which shows that most pages fit once only their start has been counted.
//
// It all follows from one fact: within a piece, merging leaves no two neighbours that together are a token.
import { mask, WINDOW } from "./ascii";
import { CHARACTERS, ENDS_INSIDE, STARTS_INSIDE } from "./layout";

function isMarked(table: usize, bit: u32): u32 {
  return <u32> load<u8>(table + (bit >> 3)) >> (bit & 7) & 1;
}

/** No token starts inside a character that is a token itself, unless one can take part of it along with a neighbour. */
function savedInside(at: usize, width: u32, codePoint: u32): u32 {
  const crossed = inline.always(isMarked(ENDS_INSIDE, load<u16>(at - 1))) |
    inline.always(isMarked(STARTS_INSIDE, load<u16>(at + width - 1)));
  return (inline.always(isMarked(CHARACTERS, codePoint)) & ~crossed) * (width - 1);
}

function wideSavings(window: usize): u32 {
  let saved: u32 = 0;
  for (let leads = inline.always(mask(window, 0xc2, 0xdf)); leads; leads &= leads - 1) {
    const at = window + <usize> ctz(leads);
    const bytes = load<u32>(at);
    saved += inline.always(savedInside(at, 2, (bytes & 31) << 6 | bytes >> 8 & 63));
  }
  for (let leads = inline.always(mask(window, 0xe0, 0xef)); leads; leads &= leads - 1) {
    const at = window + <usize> ctz(leads);
    const bytes = load<u32>(at);
    saved += inline.always(savedInside(at, 3, (bytes & 15) << 12 | bytes >> 2 & 0xfc0 | bytes >> 16 & 63));
  }
  return saved;
}

/**
 * Any two small letters but j, k, q, x and z are a token, and so is a space with a small letter. At such a pair, one of
 * three places starts no token: the one between them, or a neighbour. So every third of those places counts.
 */
function savedInWords(at: usize, blank: u64): u32 {
  const letter = inline.always(mask(at, 97, 105)) | inline.always(mask(at, 108, 112)) |
    inline.always(mask(at, 114, 119));
  // A contraction ends its piece between two letters. The window's edges are left to its neighbours.
  const quote = inline.always(mask(at, 39, 39));
  const inside = letter & (letter | blank) << 1 & ~(quote << 2 | quote << 3 | 7) & u64.MAX_VALUE >> 1;
  const third = inside & inside << 1 & inside << 2;
  const first = inside & ~(inside << 1), fourth = first << 3 & third;
  return <u32> popcnt(first | fourth | fourth << 3 & third);
}

/** How many of the 64 bytes at `at` surely start no token. */
function savingsIn(at: usize): u32 {
  // Every run of up to 79 spaces is a token, so one token covers a run, bar a last part that goes with what follows.
  const blank = inline.always(mask(at, 32, 32));
  const saved = <u32> popcnt(blank & blank << 1 & blank << 2);
  const all = v128.or(v128.or(v128.load(at), v128.load(at, 16)), v128.or(v128.load(at, 32), v128.load(at, 48)));
  if (i8x16.bitmask(all)) return saved + wideSavings(at);

  // Digits go in threes from the start of their run, and each such piece is a token.
  const digit = inline.always(mask(at, 48, 57));
  const second = (digit & ~(digit << 1 | 1)) << 1 & digit;
  return saved + <u32> popcnt(second | second << 1 & digit) + inline.always(savedInWords(at, blank));
}

/** Writes, for each window of the text, the savings from its start to the text's end. The last one is left out. */
export function tabulateSavings(text: usize, length: u32, table: usize): void {
  let saved: u32 = 0;
  for (let window = <i32> (length / WINDOW) + 1; window >= 0; window--) {
    if (<u32> (window + 1) * WINDOW + 3 <= length) saved += inline.always(savingsIn(text + window * WINDOW));
    store<u32>(table + (window << 2), saved);
  }
}
