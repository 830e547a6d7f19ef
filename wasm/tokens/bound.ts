// Finds bytes at which no token can start, many times faster than tokens can be counted. The bytes less those are an
// upper bound, which shows that most pages fit once only their start has been counted.
//
// It all follows from one fact: within a piece, merging leaves no two neighbours that together are a token.
import { mask, WINDOW } from "./ascii";
import { CHARACTERS, ENDS_INSIDE, STARTS_INSIDE } from "./layout";

function mark(table: usize, bit: u32): void {
  store<u8>(table + (bit >> 3), <u32> load<u8>(table + (bit >> 3)) | 1 << (bit & 7));
}

function isMarked(table: usize, bit: u32): u32 {
  return <u32> load<u8>(table + (bit >> 3)) >> (bit & 7) & 1;
}

function isContinuation(at: usize): bool {
  return (load<u8>(at) & 0xc0) === 0x80;
}

function widthOf(lead: u32): u32 {
  return lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** For a character of two or three bytes. */
function codePointAt(at: usize, width: u32): u32 {
  const start = <u32> (load<u8>(at) & (width === 2 ? 31 : 15)) << 6 | load<u8>(at, 1) & 63;
  return width === 2 ? start : start << 6 | load<u8>(at, 2) & 63;
}

/** Notes whether a token is one whole character, and the edges that it crosses with only part of a character. */
export function learnEdges(token: usize, end: usize): void {
  let first = token;
  while (first < end && isContinuation(first)) first++;
  if (first === end) return;
  if (first > token) mark(STARTS_INSIDE, load<u16>(first - 1));
  let last = end - 1;
  while (isContinuation(last)) last--;
  const width = widthOf(load<u8>(last));
  if (last > token && last + width > end) mark(ENDS_INSIDE, load<u16>(last - 1));
  if (last === token && last + width === end && (width === 2 || width === 3)) {
    mark(CHARACTERS, codePointAt(token, width));
  }
}

/** No token starts inside a character that is a token itself, unless one can take part of it along with a neighbour. */
function wideSavings(window: usize): u32 {
  let saved: u32 = 0;
  for (let leads = inline.always(mask(window, 0xc2, 0xef)); leads; leads &= leads - 1) {
    const at = window + <usize> ctz(leads);
    const width: u32 = load<u8>(at) < 0xe0 ? 2 : 3;
    const crossed = inline.always(isMarked(ENDS_INSIDE, load<u16>(at - 1))) |
      inline.always(isMarked(STARTS_INSIDE, load<u16>(at + width - 1)));
    saved += (inline.always(isMarked(CHARACTERS, inline.always(codePointAt(at, width)))) & ~crossed) * (width - 1);
  }
  return saved;
}

/** How many of the 64 bytes at `at` surely start no token. `knowsAll` says that the whole vocabulary was learnt. */
function savingsIn(at: usize, knowsAll: bool): u32 {
  const wide = inline.always(mask(at, 128, 255));
  // Every run of up to 79 spaces is a token, so one token covers a run, bar a last part that goes with what follows.
  const blank = inline.always(mask(at, 32, 32));
  let saved = popcnt(blank & blank << 1 & blank << 2);

  // Digits go in threes from the start of their run, and each such piece is a token.
  const digit = inline.always(mask(at, 48, 57));
  const fourthDigit = digit & digit << 1 & digit << 2;
  for (let group = digit & ~((digit | wide) << 1 | 1); group; group = group << 3 & fourthDigit) {
    saved += popcnt(digit & (group << 1 | (group << 1 & digit) << 1));
  }

  // Any two small letters but j, k, q, x, y and z are a token, so three in a row cannot each start one. A piece may end
  // within two letters of an apostrophe.
  const apostrophe = inline.always(mask(at, 39, 39));
  const letter =
    (inline.always(mask(at, 97, 105)) | inline.always(mask(at, 108, 112)) | inline.always(mask(at, 114, 119))) &
    ~(apostrophe << 1 | apostrophe << 2 | 3);
  const triple = letter & letter >> 1 & letter >> 2;
  for (let group = triple & ~(letter << 1); group; group = group << 3 & triple) saved += popcnt(group);

  return <u32> saved + (wide && knowsAll ? wideSavings(at) : 0);
}

/** Writes, for each window of the text, the savings from its start to the text's end. The last one is left out. */
export function tabulateSavings(text: usize, length: u32, table: usize, knowsAll: bool): void {
  let saved: u32 = 0;
  for (let window = <i32> (length / WINDOW) + 1; window >= 0; window--) {
    if (<u32> (window + 1) * WINDOW + 3 <= length) saved += savingsIn(text + window * WINDOW, knowsAll);
    store<u32>(table + (window << 2), saved);
  }
}
