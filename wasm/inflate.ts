// Decodes deflate and Deflate64 (RFC 1951). It can stop between any two symbols, and all that it must remember then is
// a few kilobytes at `base()` and the window before the output, so a copy of those is a place to start from.
import { build, CODE_BYTES, END_OF_BLOCK, INVALID, LITERAL, lookUp, lookUpShort } from "./inflate/codes.ts";

// What `inflate` returns.
const MORE = 0;
const END = 1;
const BAD = 2;

// Where in a block it is.
const AT_HEADER = 0;
const IN_STORED = 1;
const IN_CODES = 2;

// The state. A new stream's is all zeros.
const STATE: usize = 1024;
const PHASE = STATE;
const IS_LAST = STATE + 4;
const STORED_LEFT = STATE + 8;
/** How many bits of the input's first byte are already used. */
const BIT = STATE + 12;
/** How many bytes before the output may be referred to. */
const HISTORY = STATE + 16;
/** Whether the two codes are the fixed ones, which a run of short blocks would otherwise build again and again. */
const IS_FIXED = STATE + 20;
const LITERALS = STATE + 32;
const DISTANCES = LITERALS + CODE_BYTES;

// Scratch.
const LENGTH_CODE = DISTANCES + CODE_BYTES;
const LENGTHS = LENGTH_CODE + CODE_BYTES;
const FREE = LENGTHS + 512;

let input: usize = 0;
/** Counted in bits. Reading may go past `end`, and what was read is then taken back. */
let position: u32 = 0;
let end: u32 = 0;
let output: usize = 0;
let isDeflate64 = false;

export function base(): usize {
  return FREE;
}

export function stateStart(): usize {
  return STATE;
}

export function stateEnd(): usize {
  return LENGTH_CODE;
}

/** How many whole bytes the last call used. */
export function consumed(): u32 {
  return position >> 3;
}

/** Where the last call's output ends. */
export function outputEnd(): usize {
  return output;
}

/** At least 57 bits. */
function bitsAt(from: usize, at: u32): u64 {
  return load<u64>(from + (at >> 3)) >> (at & 7);
}

function take(count: u32): u32 {
  const value = u32(bitsAt(input, position)) & (1 << count) - 1;
  position += count;
  return value;
}

function buildBoth(literals: u32, distances: u32): bool {
  return build(LITERALS, LENGTHS, literals, false, isDeflate64) &&
    build(DISTANCES, LENGTHS + literals, distances, true, isDeflate64);
}

function buildFixed(): bool {
  if (load<u32>(IS_FIXED)) return true;
  store<u32>(IS_FIXED, 1);
  memory.fill(LENGTHS, 8, 288);
  memory.fill(LENGTHS + 144, 9, 112);
  memory.fill(LENGTHS + 256, 7, 24);
  memory.fill(LENGTHS + 288, 5, 32);
  return buildBoth(288, 32);
}

/** The lengths of the length code come in the order 16, 17, 18, 0, 8, 7, 9, 6, 10 and so on outwards. */
function lengthSymbol(index: u32): u32 {
  if (index < 4) return index < 3 ? 16 + index : 0;
  return index & 1 ? 8 - (index - 3) / 2 : 8 + (index - 4) / 2;
}

function buildDynamic(): bool {
  store<u32>(IS_FIXED, 0);
  const literals = take(5) + 257;
  const distances = take(5) + 1;
  const sent = take(4) + 4;
  for (let index: u32 = 0; index < 19; index++) store<u8>(LENGTHS + lengthSymbol(index), index < sent ? take(3) : 0);
  if (!build(LENGTH_CODE, LENGTHS, 19, false, false)) return false;

  for (let at: u32 = 0; at < literals + distances;) {
    const entry = lookUp(LENGTH_CODE, bitsAt(input, position));
    const symbol = entry >> 16;
    position += entry & 255;
    if (entry & INVALID || symbol === 16 && at === 0) return false;
    const count = symbol < 16 ? 1 : symbol === 16 ? 3 + take(2) : symbol === 17 ? 3 + take(3) : 11 + take(7);
    if (at + count > literals + distances) return false;
    memory.fill(LENGTHS + at, symbol < 16 ? u8(symbol) : symbol === 16 ? load<u8>(LENGTHS + at - 1) : 0, count);
    at += count;
  }
  return buildBoth(literals, distances);
}

/** Returns `END` if the header is whole, as the next two do for their block. */
function readHeader(): i32 {
  const start = position;
  store<u32>(IS_LAST, take(1));
  const type = take(2);
  let isValid = type === 1 ? buildFixed() : type === 2 && buildDynamic();
  if (type === 0) {
    position = position + 7 & ~7;
    store<u32>(STORED_LEFT, take(16));
    isValid = (load<u32>(STORED_LEFT) ^ take(16)) === 0xffff;
  }
  if (position > end) {
    position = start;
    return MORE;
  }
  store<u32>(PHASE, type === 0 ? IN_STORED : IN_CODES);
  return isValid ? END : BAD;
}

function copyStored(limit: usize): i32 {
  const left = load<u32>(STORED_LEFT);
  const length = min(left, min((end - position) >> 3, u32(limit - output)));
  memory.copy(output, input + (position >> 3), length);
  output += length;
  position += 8 * length;
  store<u32>(STORED_LEFT, left - length);
  return length === left ? END : MORE;
}

/** It may write up to 31 bytes more. */
function copyMatch(to: usize, distance: u32, length: u32): void {
  const stop = to + length;
  if (distance >= 16) {
    do {
      v128.store(to, v128.load(to - distance));
      v128.store(to, v128.load(to - distance, 16), 16);
      to += 32;
    } while (to < stop);
  } else if (distance === 1) memory.fill(to, load<u8>(to - 1), length);
  else for (; to < stop; to++) store<u8>(to, load<u8>(to - distance));
}

function decodeCodes(oldest: usize, limit: usize): i32 {
  // Globals live in memory, so the loop works on copies.
  const from = input;
  const last = end;
  let at = position;
  let to = output;
  let status = MORE;
  while (to < limit) {
    let bits = inline.always(bitsAt(from, at));
    let entry = inline.always(lookUp(LITERALS, bits));
    let next = at + (entry & 255);
    if (next > last) break;
    bits >>= entry & 255;
    if (entry & LITERAL) {
      store<u8>(to++, entry >> 16);
      at = next;
      // Literals come in runs, and a second one needs no new load.
      entry = inline.always(lookUpShort(LITERALS, bits));
      next += entry & 255;
      if (!(entry & LITERAL) || next > last) continue;
      store<u8>(to++, entry >> 16);
      at = next;
      continue;
    }
    if (entry & (END_OF_BLOCK | INVALID)) {
      at = next;
      status = entry & INVALID ? BAD : END;
      break;
    }

    let extra = entry >> 8 & 31;
    const length = (entry >> 16) + (u32(bits) & (1 << extra) - 1);
    next += extra;
    bits >>= extra;
    if (extra === 16) bits = inline.always(bitsAt(from, next));
    entry = inline.always(lookUp(DISTANCES, bits));
    extra = entry >> 8 & 31;
    const distance = (entry >> 16) + (u32(bits >> (entry & 255)) & (1 << extra) - 1);
    next += (entry & 255) + extra;
    if (next > last) break;
    if (entry & INVALID || distance > to - oldest) {
      status = BAD;
      break;
    }
    inline.always(copyMatch(to, distance, length));
    to += length;
    at = next;
  }
  position = at;
  output = to;
  return status;
}

/**
 * Decodes until the input runs out or `room` bytes are made. The last match may go 65,600 bytes further, and up to
 * 1,024 bytes after the input are read and ignored. Given that much input, it always gets somewhere.
 */
export function inflate(from: usize, length: u32, to: usize, room: u32, deflate64: bool): i32 {
  input = from;
  position = load<u32>(BIT);
  end = max(8 * length, position);
  output = to;
  isDeflate64 = deflate64;
  const oldest = to - load<u32>(HISTORY);
  let status = MORE;
  while (output < to + room) {
    const phase = load<u32>(PHASE);
    status = phase === AT_HEADER
      ? readHeader()
      : phase === IN_STORED
      ? copyStored(to + room)
      : decodeCodes(oldest, to + room);
    if (status !== END) break;
    if (phase !== AT_HEADER) {
      store<u32>(PHASE, AT_HEADER);
      if (load<u32>(IS_LAST)) break;
    }
    status = MORE;
  }
  if (status === END) position = position + 7 & ~7;
  store<u32>(BIT, position & 7);
  store<u32>(HISTORY, min(u32(output - oldest), deflate64 ? 65536 : 32768));
  return status;
}
