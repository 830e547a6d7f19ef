// XXH64, the checksum of a Zstandard frame, which fzstd does not verify. The bulk is hashed in 32-bit halves, because
// BigInt is far too slow for it.
import { concat, viewOf } from "../../base/bytes.ts";

const P1 = 0x9e3779b185ebca87n;
const P2 = 0xc2b2ae3d27d4eb4fn;
const P3 = 0x165667b19e3779f9n;
const P4 = 0x85ebca77c2b2ae63n;
const P5 = 0x27d4eb2f165667c5n;
const [P1_LOW, P1_HIGH, P2_LOW, P2_HIGH] = new Uint32Array(new BigUint64Array([P1, P2]).buffer);
const STRIPE = 32;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | wrap(value) >> 64n - bits;
const round = (lane: bigint): bigint => wrap(rotate(lane * P2, 31n) * P1);

/** The upper half of the 64-bit product of two unsigned halves. A double errs by far less than the rounding removes. */
function carry(a: number, b: number): number {
  return (a * b - (Math.imul(a, b) >>> 0)) / 2 ** 32 + 0.5 | 0;
}

export class Xxh64 {
  readonly #lanes = new BigUint64Array([P1 + P2, P2, 0n, -P1]);
  /** Less than a stripe, not hashed yet. */
  #rest: Uint8Array = new Uint8Array();
  #length = 0;

  update(bytes: Uint8Array): void {
    this.#length += bytes.length;
    if (this.#rest.length) bytes = concat([this.#rest, bytes]);
    const [view, halves] = [viewOf(bytes), new Uint32Array(this.#lanes.buffer)];
    const end = bytes.length - bytes.length % STRIPE;
    for (let at = 0; at < end; at += 8) {
      const lane = at >> 2 & 6;
      const inLow = view.getUint32(at, true);
      const inHigh = view.getInt32(at + 4, true);
      const sum = halves[lane] + (Math.imul(inLow, P2_LOW) >>> 0);
      const high = halves[lane + 1] + (sum > 0xffffffff ? 1 : 0) + carry(inLow, P2_LOW) +
        Math.imul(inLow, P2_HIGH) + Math.imul(inHigh, P2_LOW);
      const turnedLow = (sum << 31 | high >>> 1) >>> 0;
      const turnedHigh = high << 31 | sum >>> 1;
      halves[lane] = Math.imul(turnedLow, P1_LOW);
      halves[lane + 1] = carry(turnedLow, P1_LOW) + Math.imul(turnedLow, P1_HIGH) + Math.imul(turnedHigh, P1_LOW);
    }
    this.#rest = bytes.slice(end);
  }

  /** The lower half of the hash, signed. */
  low32(): number {
    let hash = P5;
    if (this.#length >= STRIPE) {
      hash = [1n, 7n, 12n, 18n].reduce((sum, bits, lane) => sum + rotate(this.#lanes[lane], bits), 0n);
      for (const lane of this.#lanes) hash = (hash ^ round(lane)) * P1 + P4;
    }
    hash += BigInt(this.#length);

    const rest = viewOf(this.#rest);
    let at = 0;
    for (; at + 8 <= rest.byteLength; at += 8) hash = rotate(hash ^ round(rest.getBigUint64(at, true)), 27n) * P1 + P4;
    for (; at + 4 <= rest.byteLength; at += 4) {
      hash = rotate(hash ^ BigInt(rest.getUint32(at, true)) * P1, 23n) * P2 + P3;
    }
    for (; at < rest.byteLength; at++) hash = rotate(hash ^ BigInt(rest.getUint8(at)) * P5, 11n) * P1;

    hash = wrap(hash);
    hash = wrap((hash ^ hash >> 33n) * P2);
    hash = wrap((hash ^ hash >> 29n) * P3);
    return Number(BigInt.asIntN(32, hash ^ hash >> 32n));
  }
}
