// Joins words into runs: text with no wide gap in it, such as a line of prose or a table's cell.

/** A place in the frame of its own text: `left` and `right` count along the writing, and `base` down across it. */
export interface Placed {
  left: number;
  right: number;
  base: number;
  /** The size of the type. Every distance in a layout is judged in multiples of it. */
  size: number;
}

/** A word or a piece of one. In right-to-left text it is one glyph. */
export interface Word extends Placed {
  text: string;
  /** The direction of writing, in degrees. */
  angle: number;
  /** A space comes before it in the file. */
  spaced: boolean;
  isStruck?: boolean;
}

export interface Run extends Placed {
  words: Word[];
  /** Its rank in the file's own order. */
  order: number;
  isVertical?: boolean;
  /** It is a form's value, which has no place in the file's order. */
  isField?: boolean;
}

/** Wider than a space, even in a typewriter's font. */
export const CELL_GAP = 0.75;
/** Justified text may stretch a space to this. */
export const WIDEST_SPACE = 2;
/** Type this many times as large is a watermark or a title, and no part of a row that it is level with. */
export const WATERMARK_SCALE = 4;
/** A footnote's mark is raised by less than this. */
const SAME_LINE = 0.5;
const ONE_CJK = /^[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\ufe10-\ufe4f\uff00-\uffef]$/u;

export const gapBetween = (a: Placed, b: Placed): number => Math.max(b.left - a.right, a.left - b.right);

export const areLevel = (a: Placed, b: Placed, size: number = Math.max(a.size, b.size)): boolean =>
  Math.abs(a.base - b.base) < SAME_LINE * size;

export const runOf = (word: Word, order: number): Run => {
  const { left, right, base, size } = word;
  return { left, right, base, size, words: [word], order };
};

export function extend(run: Run, word: Word): void {
  run.words.push(word);
  run.left = Math.min(run.left, word.left);
  run.right = Math.max(run.right, word.right);
  if (word.size > run.size) [run.base, run.size] = [word.base, word.size];
}

function goesDown(run: Run, word: Word): boolean {
  const last = run.words.at(-1)!;
  const step = (word.base - last.base) / word.size;
  return step > 0.4 && step < 1.3 && Math.abs(word.left - last.left) < 0.7 * word.size &&
    (run.isVertical
      ? word.text.length <= 2
      : run.words.length === 1 && ONE_CJK.test(last.text) && ONE_CJK.test(word.text));
}

/** A single large letter is an initial, which does belong to its word. */
const dwarfs = (a: Word, b: Word): boolean => a.size >= WATERMARK_SCALE * b.size && a.text.length > 1;

function goesAlong(run: Run, word: Word): boolean {
  const last = run.words.at(-1)!;
  return !run.isVertical && !dwarfs(last, word) && !dwarfs(word, last) &&
    (areLevel(run, word) || areLevel(last, word)) &&
    gapBetween(last, word) < CELL_GAP * Math.max(last.size, word.size);
}

/** Vertical text is read from the right, but PDFium sorts columns that start at one height from the left. */
function fromTheRight(runs: Run[]): Run[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const last = groups.at(-1)?.at(-1);
    if (run.isVertical && last?.isVertical && areLevel(last, run) && run.left > last.left) groups.at(-1)!.push(run);
    else groups.push([run]);
  }
  return groups.flatMap((group) => group.reverse()).map((run, order) => Object.assign(run, { order }));
}

/** In the file's order. */
export function runsOf(words: Word[]): Run[] {
  const runs: Run[] = [];
  for (const word of words) {
    const run = runs.at(-1);
    const isAlike = run?.words[0].angle === word.angle;
    if (isAlike && goesAlong(run, word)) extend(run, word);
    else if (isAlike && goesDown(run, word)) Object.assign(run, { isVertical: true }).words.push(word);
    else runs.push(runOf(word, runs.length));
  }
  return fromTheRight(runs);
}

/** Groups runs that follow each other, in the file and along one line. */
export function linesOf(runs: Run[]): Run[][] {
  const lines: Run[][] = [];
  for (const run of runs) {
    const last = lines.at(-1)?.at(-1);
    const follows = last && last.words[0].angle === run.words[0].angle && !last.isVertical && !run.isVertical;
    if (follows && areLevel(last, run) && run.left > last.left) lines.at(-1)!.push(run);
    else lines.push([run]);
  }
  return lines;
}
