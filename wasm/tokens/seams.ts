// Finds places inside a run of Chinese, Japanese or the like that no token spans. No merge crosses one, so the parts
// between them can be counted by themselves; and unlike whole runs, those are short and repeat.
import { SPANNED, SPANNED_BITS } from "./layout";

/** Of the three bytes on each side of a place: all, or only the nearest. */
const FAR_LEFT: u64 = 0xffffff, NEAR_LEFT: u64 = 0xff0000;
const FAR_RIGHT: u64 = 0xffffff000000, NEAR_RIGHT: u64 = 0xff000000;

/** Only places before a character of three bytes or more are considered. */
function isCandidate(at: usize): bool {
  return load<u8>(at) >= 0xe0;
}

function bitOf(at: usize, sides: u64): u32 {
  return <u32> ((load<u64>(at - 3) & sides) * 0x9e3779b97f4a7c15 >> (64 - SPANNED_BITS));
}

function isMarked(at: usize, sides: u64): u32 {
  const bit = bitOf(at, sides);
  return <u32> load<u8>(SPANNED + (bit >> 3)) >> (bit & 7) & 1;
}

/** Notes the places inside a token, each by as much as the token has around it. */
export function markSpanned(token: usize, end: usize): void {
  for (let at = token + 1; at < end; at++) {
    if (!isCandidate(at)) continue;
    const bit = bitOf(at, (at - token >= 3 ? FAR_LEFT : NEAR_LEFT) | (end - at >= 3 ? FAR_RIGHT : NEAR_RIGHT));
    store<u8>(SPANNED + (bit >> 3), <u32> load<u8>(SPANNED + (bit >> 3)) | 1 << (bit & 7));
  }
}

/** The first seam after `at`, or `end`. A clash of hashes can only hide one. */
export function nextSeam(at: usize, end: usize): usize {
  while (++at < end) {
    if (!isCandidate(at)) continue;
    const spanned = inline.always(isMarked(at, FAR_LEFT | FAR_RIGHT)) |
      inline.always(isMarked(at, FAR_LEFT | NEAR_RIGHT)) |
      inline.always(isMarked(at, NEAR_LEFT | FAR_RIGHT)) | inline.always(isMarked(at, NEAR_LEFT | NEAR_RIGHT));
    if (!spanned) break;
  }
  return at;
}
