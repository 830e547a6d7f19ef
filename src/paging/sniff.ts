// Tells text from binary data, and finds what holds for the whole of a text: its mark, its width and its line end.
import { readRange, scan, type Source } from "../files/source.ts";
import type { Lines } from "../kernels/lines.ts";
import type { Kept } from "../state/kept.ts";
import { type Charset, decoderFor, isUtf8Before, newlineOf, UTF8, widthOf } from "./charset.ts";

export interface SniffContext {
  source: Source;
  lines: Lines;
  kept: Kept;
  /** Whether the file starts as UTF-8. */
  isText: boolean;
}

const SNIFFED_BYTES = 8192;
/** UTF-32LE's mark starts with UTF-16LE's, so it comes first. */
const MARKS: [name: string, bytes: number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

// Heuristics. About one byte in twelve of random data is a control character that text has no use for.
const MAX_STRAY_SHARE = 0.02;
/** A binary format's header has such characters and NULs side by side. */
const HEADER_BYTES = 32;
/** One bit for each such character: all below a space but NUL, BEL to SI, SUB and ESC. */
const STRAYS = ~(1 | 0b111111111 << 7 | 0b11 << 26);

const NUL = { unit: 0, width: 1 };

export function startsAsUtf8(head: Uint8Array, lines: Lines): boolean {
  return lines.count(head.subarray(0, SNIFFED_BYTES), NUL) === 0 && isUtf8Before(head, SNIFFED_BYTES);
}

/** The first byte at or after `start` that is not NUL, or the file's size. */
export async function skipNuls(
  { source, lines }: Pick<SniffContext, "source" | "lines">,
  start: number,
): Promise<number> {
  await scan(source, start, (length) => lines.buffer(length), (block, position) => {
    start = position + lines.firstNonZero(block);
    return start < position + block.length;
  });
  return start;
}

function hasFewStrays(units: ArrayLike<number>): boolean {
  let [strays, nuls, early] = [0, 0, false];
  for (let at = 0; at < units.length; at++) {
    if (units[at] === 0) nuls++;
    else if (units[at] < 0x20 && STRAYS >> units[at] & 1) [strays, early] = [strays + 1, early || at < HEADER_BYTES];
  }
  return strays <= (units.length - nuls) * MAX_STRAY_SHARE && !(early && nuls > 0);
}

/** The bytes without their holes, which are runs of NUL too long to be part of any character. */
function withoutHoles(sample: Uint8Array): Uint8Array {
  const isHole = (at: number): boolean => sample.subarray(at & ~3, (at & ~3) + 4).every((byte) => byte === 0);
  return sample.filter((byte, at) => byte !== 0 || !isHole(at));
}

/** For a file with no mark that does not start as UTF-8. */
async function unmarked(context: SniffContext, preferred: string | undefined): Promise<Charset | undefined> {
  const first = await skipNuls(context, 0);
  const start = first - first % 4;
  const sample = await readRange(context.source, start, start + SNIFFED_BYTES);
  const dense = withoutHoles(sample);
  const isByteText = hasFewStrays(sample.subarray(context.lines.firstNonZero(sample)));
  // Wide text in a Latin script is half NULs.
  if (isByteText && dense.filter((byte) => byte === 0).length <= Math.max(3, dense.length / 4)) return UTF8;

  const { encodingNamed, guessWideEncoding } = await import("./detect.ts");
  const named = preferred && widthOf(encodingNamed(preferred)) > 1 ? encodingNamed(preferred) : undefined;
  const name = named ?? await guessWideEncoding(dense);
  const text = name && (await decoderFor(name)).decode(dense).text;
  if (text && hasFewStrays(Array.from(text, (character) => character.charCodeAt(0) || 1))) {
    return { name: name!, bom: 0, always: true, guessed: !named };
  }
  return isByteText ? UTF8 : undefined;
}

async function encodingOfFile(context: SniffContext, asked?: string, preferred?: string): Promise<Charset | undefined> {
  const { head } = context.source;
  const mark = MARKS.find(([, bytes]) => bytes.every((byte, at) => head[at] === byte));
  const marked = mark && { name: mark[0], bom: mark[1].length, always: true, guessed: false };
  if (!asked) return marked ?? (context.isText ? UTF8 : await unmarked(context, preferred));
  const name = (await import("./detect.ts")).encodingNamed(asked);
  // "utf-16" leaves the byte order to the mark.
  const agrees = marked && (marked.name === name || (widthOf(marked.name) === widthOf(name) && /(16|32)$/.test(asked)));
  return agrees ? marked : { ...UTF8, name, always: true };
}

async function endsLinesInCr({ source, lines }: SniffContext, charset: Charset): Promise<boolean> {
  const lf = newlineOf(charset);
  if (lines.count(source.head.subarray(0, 512), lf) || lines.count(source.head, lf)) return false;
  if (!lines.count(source.head, newlineOf({ ...charset, cr: true }))) return false;
  let feeds = 0;
  await scan(source, 0, (length) => lines.buffer(length), (block) => (feeds = lines.count(block, lf)) > 0);
  return feeds === 0;
}

/** `undefined` for binary data. `asked` is the call's `encoding`, and `preferred` the option. */
export async function sniffCharset(
  context: SniffContext,
  asked?: string,
  preferred?: string,
): Promise<Charset | undefined> {
  const { source: { cacheKey }, kept } = context;
  const key = cacheKey && !asked ? `charset ${cacheKey}` : undefined;
  const known = key && kept.get<Charset>(key);
  if (known) return known;
  const found = await encodingOfFile(context, asked, preferred);
  const charset = found && await endsLinesInCr(context, found) ? { ...found, cr: true } : found;
  if (key && charset && (charset.guessed || charset.cr)) kept.set(key, charset, 64);
  return charset;
}
