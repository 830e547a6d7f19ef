// Finds the gaps between columns of prose, so that lines on their two sides are not taken for a table's row.
// These are heuristics. They lean on the file's order, which runs down a column of prose but seldom down a table's.
import { type Gutter, gutterAt, type Line, NEXT_ROW } from "./gutter.ts";
import { linesOf, type Placed, type Run, WIDEST_SPACE } from "./runs.ts";
import { sideBarGutters } from "./side_bars.ts";

/** Lines that follow each other down the page. */
interface Stack {
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The line in its middle, of those that are as wide as a column. */
  middle: Line;
  wideLines: number;
  isProse: boolean;
}

const MIN_COLUMN_WIDTH = 10;
const MIN_PROSE_LINES = 4;
/** Lists and code are columns too, but it takes two long ones side by side to tell them from a table's. */
const MIN_LIST_LINES = 8;
const MAX_STACKS = 64;
/** A figure or a footnote that is stored out of turn adds one. */
const MAX_CROSSINGS = 3;

/** Whether lines go on in mid-sentence, as a table's cells seldom do. */
export function runOn(starts: string[]): boolean {
  return starts.filter((start) => /^[\p{Ll}\p{Lo}]/u.test(start)).length >= starts.length / 3;
}

export const isWide = ({ left, right, size }: Placed): boolean => right - left >= MIN_COLUMN_WIDTH * size;

function lineOf(runs: Run[]): Line {
  const [{ left, base, size }] = runs;
  const isBroken = runs.some((run, index) => index > 0 && run.left - runs[index - 1].right > WIDEST_SPACE * size);
  return { left, right: runs.at(-1)!.right, base, size, runs, isBroken };
}

function stackOf(lines: Line[]): Stack[] {
  const wide = lines.filter(isWide);
  if (wide.length < MIN_PROSE_LINES) return [];
  // A title that spans the page may come just before a column, so the edges are those of the usual line.
  const usual = wide.map(({ left, right }) => right - left).sort((a, b) => a - b)[wide.length >> 1];
  const body = wide.filter(({ left, right }) => right - left < 1.4 * usual);
  const full = body.filter(({ left, right }) => right - left > 0.85 * usual);
  return [{
    left: body.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: body.reduce((most, { right }) => Math.max(most, right), -Infinity),
    top: body[0].base,
    bottom: body.at(-1)!.base,
    middle: body[body.length >> 1],
    wideLines: wide.length,
    isProse: full.length >= Math.max(MIN_PROSE_LINES, lines.length / 2) &&
      runOn(full.map(({ runs }) => runs[0].words[0].text)),
  }];
}

function stacksOf(lines: Line[]): Stack[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const last = groups.at(-1)?.at(-1);
    const step = last ? (line.base - last.base) / line.size : 0;
    if (line.isBroken) groups.push([]);
    else if (last && step > 0 && step < 3 && line.left < last.right && line.right > last.left) {
      groups.at(-1)!.push(line);
    } else groups.push([line]);
  }
  return groups.flatMap(stackOf).sort((a, b) => b.wideLines - a.wideLines).slice(0, MAX_STACKS);
}

const areSideBySide = (a: Stack, b: Stack): boolean =>
  a.top < b.bottom && a.bottom > b.top && (a.right < b.left || b.right < a.left);

/** A tall cell has a wider row of several cells close above or below it, of which one is in its column. */
function isTallCell({ left, right, top, bottom, middle: { size } }: Stack, lines: Line[]): boolean {
  return lines.some((line) =>
    line.isBroken && line.base > top - NEXT_ROW * size && line.base < bottom + NEXT_ROW * size &&
    (line.left < left - size || line.right > right + 2 * size) &&
    line.runs.some((run) => run.left > left - size / 4 && run.left < right)
  );
}

/** The file goes from one column of prose to the next once, but across a table in every row. */
function isInTable({ at, top, bottom }: Gutter, lines: Line[]): boolean {
  const beside = lines.filter(({ base }) => base > top && base < bottom);
  let [crossings, levelCrossings] = [0, 0];
  let first = beside[0];
  for (let index = 1; index < beside.length; index++) {
    const [last, line] = [beside[index - 1], beside[index]];
    if (last.left < at && line.left > at && line.base <= last.base) {
      crossings++;
      if (Math.abs(line.base - first.base) < line.size / 10) levelCrossings++;
    } else if (last.left > at && line.left < at) first = line;
  }
  return levelCrossings > 1 || crossings > MAX_CROSSINGS;
}

/** `runs` are of one direction, in the file's order. */
export function guttersOf(runs: Run[]): Gutter[] {
  const lines = linesOf(runs).map(lineOf);
  const all = stacksOf(lines);
  const stacks = all.filter((stack) => all.some((other) => areSideBySide(stack, other)) || !isTallCell(stack, lines));
  const lists = stacks.filter(({ wideLines }) => wideLines >= MIN_LIST_LINES);
  return stacks.flatMap((stack) => {
    const { left, right, top, bottom, middle: { base, size } } = stack;
    const beside: Pick<Placed, "left" | "right">[] = stack.isProse
      ? lines.filter((line) => line.base > top - size && line.base < bottom + size)
      : lists.filter((other) => lists.includes(stack) && areSideBySide(stack, other));
    const edges = [
      ...beside.some((other) => other.right < left) ? [left - size / 2] : [],
      ...beside.some((other) => other.left > right) ? [right + size / 2] : [],
    ];
    return edges.map((at) => gutterAt(at, base, lines)).filter((gutter) => !isInTable(gutter, lines));
  }).concat(sideBarGutters(lines));
}
