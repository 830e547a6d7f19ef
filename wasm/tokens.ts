// Counts o200k_base tokens without producing them. The caller writes text at `input(length)`.
import { pieceStarts, WINDOW } from "./tokens/ascii";
import { tabulateSavings } from "./tokens/bound";
import { pieceEnd } from "./tokens/pieces";
import { nextSeam } from "./tokens/seams";
import { loadVocabulary, NO_RANK, rankOf, recentRankOf } from "./tokens/vocabulary";
import { CHARACTERS, INPUT, MEMO, MEMO_BITS, reserve, slotOf } from "./tokens/layout";

export { shrinkTables } from "./tokens/layout";

const NO_MERGE: u64 = u64.MAX_VALUE;
const MEMO_BYTES: u32 = 14;

export function input(length: u32): usize {
  reserve(INPUT + length + 64);
  return INPUT;
}

/** Where the caller writes the tables of scripts/token_edges.ts, after a first call of `input`. */
export function edgeTables(): usize {
  return CHARACTERS;
}

/** Adds the input to the vocabulary: base64 tokens in rank order, with one space between them. */
export function learn(length: u32): void {
  loadVocabulary(INPUT, INPUT + length);
}

function mergeKey(piece: usize, from: u32, to: u32): u64 {
  const rank = inline.always(recentRankOf(piece + from, to - from));
  return rank === NO_RANK ? NO_MERGE : (<u64> rank << 32) | from;
}

function setLeaf(tree: usize, node: u32, key: u64): void {
  store<u64>(tree + (node << 3), key);
  while (node > 1) {
    key = min(key, load<u64>(tree + ((node ^ 1) << 3)));
    node >>= 1;
    store<u64>(tree + (node << 3), key);
  }
}

/**
 * Byte-pair merging. Leaf `i` of a tournament tree holds the rank of joining the part that starts at byte `i`
 * with the next, so the root is the lowest and leftmost merge, and a long piece is never scanned twice.
 */
function merge(piece: usize, length: u32, scratch: usize): u32 {
  const tree = scratch;
  const next = tree + (length << 4);
  const previous = next + (length << 2);
  reserve(previous + (length << 2) + 4);
  for (let i: u32 = 0; i < length; i++) {
    store<u32>(next + (i << 2), i + 1);
    store<u32>(previous + (i << 2), i - 1);
    store<u64>(tree + ((length + i) << 3), i + 1 < length ? mergeKey(piece, i, i + 2) : NO_MERGE);
  }
  for (let node = length - 1; node; node--) {
    store<u64>(tree + (node << 3), min(load<u64>(tree + (node << 4)), load<u64>(tree + (node << 4), 8)));
  }

  let parts = length;
  for (let best = load<u64>(tree, 8); best !== NO_MERGE; best = load<u64>(tree, 8)) {
    const left = <u32> best;
    const right = load<u32>(next + (left << 2));
    const after = load<u32>(next + (right << 2));
    store<u32>(next + (left << 2), after);
    store<u32>(previous + (after << 2), left);
    setLeaf(tree, length + right, NO_MERGE);
    setLeaf(tree, length + left, after < length ? mergeKey(piece, left, load<u32>(next + (after << 2))) : NO_MERGE);
    if (left) {
      const before = load<u32>(previous + (left << 2));
      setLeaf(tree, length + before, mergeKey(piece, before, after));
    }
    parts--;
  }
  return parts;
}

function tokensOf(piece: usize, length: u32, scratch: usize): u32 {
  return length === 1 || rankOf(piece, length) !== NO_RANK ? 1 : merge(piece, length, scratch);
}

/** Short pieces repeat, so their counts are kept: 14 bytes of text, the length and the count to a slot. */
function rememberedTokensOf(piece: usize, length: u32, scratch: usize): u32 {
  if (length > MEMO_BYTES) return tokensOf(piece, length, scratch);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const text = v128.and(v128.load(piece), i8x16.lt_s(lanes, i8x16.splat(<i8> length)));
  const key = i8x16.replace_lane(text, 14, <i8> length);
  const mixed = (<u64> i64x2.extract_lane(key, 0) ^ rotl<u64>(i64x2.extract_lane(key, 1), 29)) * 0x9e3779b97f4a7c15;
  const slot = MEMO + (inline.always(slotOf(mixed, MEMO_BITS)) << 4);
  if (i8x16.bitmask(i8x16.eq(v128.load(slot), key)) === 0x7fff) return load<u8>(slot, 15);
  const tokens = tokensOf(piece, length, scratch);
  v128.store(slot, i8x16.replace_lane(key, 15, <i8> tokens));
  return tokens;
}

/** Merging reaches every token of this vocabulary, so a part that is a token counts 1, just as a whole piece does. */
function tokensByParts(at: usize, end: usize, scratch: usize): u32 {
  let tokens: u32 = 0;
  while (at < end) {
    const seam = nextSeam(at, end);
    tokens += rememberedTokensOf(at, <u32> (seam - at), scratch);
    at = seam;
  }
  return tokens;
}

let counted: u32 = 0;

/** Counts until the outcome against `cap` is known or, if `exact`, to the end. */
function walk(length: u32, cap: u32, target: u32, exact: bool): i32 {
  const end = INPUT + length;
  const savings = (end + 31) & ~15;
  const scratch = (savings + (length / WINDOW + 2) * 4 + 15) & ~15;
  reserve(scratch);
  if (!exact) tabulateSavings(INPUT, length, savings);
  let tokens: u32 = 0;
  let reached: i32 = -1;
  let at = INPUT;
  while (at < end) {
    // Counting can stop once the rest could not pass the cap.
    if (!exact && tokens + <u32> (end - at) - load<u32>(savings + (((at - INPUT) / WINDOW + 1) << 2)) <= cap) break;
    const window = at;
    let starts: u64 = end - at >= WINDOW && load<i8>(at) >= 0 ? pieceStarts(at) : 0;
    let next = starts ? window + <usize> ctz(starts) : pieceEnd(at, end);
    do {
      const size = <u32> (next - at);
      const cost = size > MEMO_BYTES
        ? tokensByParts(at, next, scratch)
        : inline.always(rememberedTokensOf(at, size, scratch));
      if (tokens + cost > target) {
        if (reached < 0) reached = <i32> (at - INPUT) + <i32> (<u64> size * (target - tokens) / cost);
        if (tokens + cost > cap) return reached;
      }
      tokens += cost;
      at = next;
      starts &= starts - 1;
      next = window + <usize> ctz(starts);
    } while (starts);
  }
  counted = tokens;
  return -1;
}

/** Returns -1 if the input is at most `cap` tokens, or else about how many of its bytes make `target` tokens. */
export function overflow(length: u32, cap: u32, target: u32): i32 {
  return walk(length, cap, target, false);
}

export function count(length: u32): u32 {
  walk(length, length, length, true);
  return counted;
}
