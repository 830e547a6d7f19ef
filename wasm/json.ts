// Finds where JSON's objects and arrays of one depth begin and end, without parsing them.

const IN_STRING: i32 = 1;
const ESCAPED: i32 = 2;
/** Depth is counted above the two flags. */
const LEVEL: i32 = 4;

let state: i32 = 0;

/** What to pass to the next call of `nextEdge`; -1 once the text cannot be JSON. It starts as 0. */
export function edgeState(): i32 {
  return state;
}

/** The bytes that matter inside a string or outside one. */
function marks(bytes: v128, inString: bool): u32 {
  const quotes = i8x16.eq(bytes, i8x16.splat(34));
  const folded = v128.or(bytes, i8x16.splat(32));
  const others = inString ? v128.or(i8x16.eq(bytes, i8x16.splat(92)), i8x16.lt_u(bytes, i8x16.splat(32))) : v128.or(
    v128.or(i8x16.eq(folded, i8x16.splat(123)), i8x16.eq(folded, i8x16.splat(125))),
    i8x16.eq(bytes, i8x16.splat(60)),
  );
  return i8x16.bitmask(v128.or(quotes, others));
}

/** The offset of the next bracket that opens or closes a container at `depth` (1 for the root), or else `length`. */
export function nextEdge(start: usize, length: u32, depth: i32, resumed: i32): u32 {
  const end = start + length;
  let now = resumed & ~ESCAPED;
  let at = start + (resumed & ESCAPED ? 1 : 0);
  while (at < end) {
    const found = marks(v128.load(at), <bool> (now & IN_STRING));
    if (!found) {
      at += 16;
      continue;
    }
    if ((at += ctz(found)) >= end) break;
    const byte = load<u8>(at++);
    if (byte === 34) now ^= IN_STRING;
    else if (byte === 92) now |= at++ === end ? ESCAPED : 0;
    else if (byte <= 60) {
      // A raw control character in a string, or the < of a merge conflict's marker outside one.
      now = -1;
      break;
    } else {
      const opens = (byte | 32) === 123;
      now += opens ? LEVEL : -LEVEL;
      if (now < 0) break;
      if (now === (opens ? depth : depth - 1) * LEVEL) {
        state = now;
        return <u32> (at - start - 1);
      }
    }
  }
  state = max(now, -1);
  return length;
}
