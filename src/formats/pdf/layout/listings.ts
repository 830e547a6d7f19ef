// Keeps the indentation of text in a typewriter's font. In code and settings, it is part of the meaning.
import type { Stretch } from "./order.ts";
import type { Run, Word } from "./runs.ts";
import { hasRightToLeft, spelled } from "./spelling.ts";

interface Listing {
  /** The width of a character. */
  pitch: number;
  stretches: Stretch[];
}

/** A typewriter's characters are between these widths. */
const [MIN_PITCH, MAX_PITCH] = [0.45, 0.65];
/** Line numbers and the odd symbol may be in another font. */
const MIN_TYPED_SHARE = 0.7;
/** Digits are of one width in most fonts, so it takes this many different words to tell a typewriter's. */
const MIN_WORDS = 3;
/** There is room for two blank lines. */
const MAX_STEP = 5;
const MAX_COLUMN = 200;

const pitchOf = ({ left, right, text }: Word): number => (right - left) / text.length;
const areAlike = (a: number, b: number): boolean => Math.abs(a - b) < 0.02 * a;

/** The width that most of its characters share, if there is one. */
function typedPitch({ runs, rows }: Stretch): number | undefined {
  if (!rows) return undefined;
  const words = runs.length === 1 ? runs[0].words : runs.flatMap(({ words }) => words);
  const longest = words.reduce((a, b) => b.text.length > a.text.length ? b : a);
  const pitch = pitchOf(longest);
  if (pitch < MIN_PITCH * longest.size || pitch > MAX_PITCH * longest.size) return undefined;
  let [typed, all] = [0, 0];
  for (const word of words) {
    all += word.text.length;
    if (areAlike(pitch, pitchOf(word))) typed += word.text.length;
  }
  const isPlain = (run: Run): boolean => !run.isField && !run.isVertical && !hasRightToLeft(run);
  return typed >= MIN_TYPED_SHARE * all && runs.every(isPlain) ? pitch : undefined;
}

function isUnder(above: Run, run: Run): boolean {
  const step = (run.base - above.base) / run.size;
  return above.words[0].angle === run.words[0].angle && step > 0 && step < MAX_STEP;
}

function listingsIn(stretches: Stretch[]): Listing[] {
  const listings: Listing[] = [];
  let open: Listing | undefined;
  for (const stretch of stretches) {
    const pitch = typedPitch(stretch);
    const above = open?.stretches.at(-1)?.runs.at(-1);
    if (!pitch) open = undefined;
    else if (open && areAlike(open.pitch, pitch) && isUnder(above!, stretch.runs[0])) open.stretches.push(stretch);
    else listings.push(open = { pitch, stretches: [stretch] });
  }
  return listings;
}

function typedLine(row: Run[], margin: number, pitch: number): string {
  let line = "";
  for (const run of row) {
    const column = Math.min(Math.round((run.left - margin) / pitch), MAX_COLUMN);
    line = (line && `${line} `).padEnd(column) + spelled(run);
  }
  return line;
}

/** Writes the lines of each listing anew, with every run in its own column. `stretches` are in the file's order. */
export function indentListings(stretches: Stretch[]): void {
  for (const { pitch, stretches: own } of listingsIn(stretches)) {
    const rows = own.flatMap(({ rows }) => rows!);
    if (rows.length < 2) continue;
    const runs = rows.flat();
    const words = runs.flatMap(({ words }) => words.map(({ text }) => text)).filter((text) => /[a-z]{2}/i.test(text));
    if (new Set(words).size < MIN_WORDS) continue;
    const margin = runs.reduce((least, { left }) => Math.min(least, left), Infinity);
    for (const stretch of own) stretch.lines = stretch.rows!.map((row) => typedLine(row, margin, pitch));
  }
}
