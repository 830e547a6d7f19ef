// Splits UTF-8 text as o200k_base's pattern does, without backtracking. Invalid UTF-8 splits somehow, and safely.
import { CLASSES } from "./layout";

/** The host's own Unicode tables answer once for each code point, with the bits below. */
declare function classify(codePoint: u32): u32;

const UPPER: u32 = 1;
const LOWER: u32 = 2;
const NUMBER: u32 = 4;
const SPACE: u32 = 8;
const NEWLINE: u32 = 16;
const SYMBOL: u32 = 32;
const LETTER: u32 = UPPER | LOWER;

function classOfWide(at: usize): u32 {
  const lead: u32 = load<u8>(at);
  const width: u32 = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let point = width === 1 ? lead : lead & (0x7f >> width);
  for (let i: u32 = 1; i < width; i++) point = point << 6 | (load<u8>(at + i) & 63);
  let bits: u32 = load<u8>(CLASSES + point);
  if (!bits) store<u8>(CLASSES + point, bits = classify(point));
  return bits | width << 8;
}

/** The class of the character at `at`, with its width in bytes above bit 8; 0 at the end. */
function classAt(at: usize, end: usize): u32 {
  if (at >= end) return 0;
  const lead: u32 = load<u8>(at);
  const bits: u32 = load<u8>(CLASSES + lead);
  return lead < 0x80 && bits ? bits | 256 : classOfWide(at);
}

function runEnd(at: usize, end: usize, wanted: u32): usize {
  for (let found = inline.always(classAt(at, end)); found & wanted; found = inline.always(classAt(at, end))) {
    at += found >> 8;
  }
  return at;
}

function contractionEnd(at: usize, end: usize): usize {
  if (load<u8>(at) !== 39 || at + 2 > end) return at;
  const first = load<u8>(at, 1) | 32;
  if (first === 115 || first === 116 || first === 109 || first === 100) return at + 2; // 's 't 'm 'd
  const pair = load<u16>(at, 1) | 0x2020;
  return at + 3 <= end && (pair === 0x6572 || pair === 0x6576 || pair === 0x6c6c) ? at + 3 : at; // 're 've 'll
}

/** Capitals, then small letters. Caseless letters are both, and capitals after the last of them are left. */
function wordEnd(at: usize, end: usize): usize {
  let caselessEnd: usize = 0;
  let found = inline.always(classAt(at, end));
  for (; found & UPPER; found = inline.always(classAt(at, end))) {
    at += found >> 8;
    if (found & LOWER) caselessEnd = at;
  }
  if (found & LOWER) at = inline.always(runEnd(at, end, LOWER));
  else if (caselessEnd) at = caselessEnd;
  return inline.always(contractionEnd(at, end));
}

function symbolsEnd(at: usize, end: usize): usize {
  at = inline.always(runEnd(at, end, SYMBOL));
  while (at < end && (load<u8>(at) === 10 || load<u8>(at) === 13 || load<u8>(at) === 47)) at++;
  return at;
}

/** Up to the last line break, or else all but the last space, which goes with what follows. */
function spaceEnd(start: usize, end: usize): usize {
  let at = start;
  let last = start;
  let breakEnd: usize = 0;
  for (let found = inline.always(classAt(at, end)); found & SPACE; found = inline.always(classAt(at, end))) {
    last = at;
    at += found >> 8;
    if (found & NEWLINE) breakEnd = at;
  }
  return breakEnd ? breakEnd : at < end && last > start ? last : at;
}

export function pieceEnd(start: usize, end: usize): usize {
  const first = inline.always(classAt(start, end));
  let at = start + (first >> 8);
  const second = inline.always(classAt(at, end));
  if (first & LETTER || (second & LETTER && !(first & (NUMBER | NEWLINE)))) {
    at = wordEnd(first & LETTER ? start : at, end);
  } else if (first & NUMBER) {
    if (second & NUMBER) {
      at += second >> 8;
      const third = inline.always(classAt(at, end));
      if (third & NUMBER) at += third >> 8;
    }
  } else if (first & SYMBOL || (second & SYMBOL && load<u8>(start) === 32)) at = symbolsEnd(at, end);
  else at = spaceEnd(start, end);
  return min(at, end);
}
