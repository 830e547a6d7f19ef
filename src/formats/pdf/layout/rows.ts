// Gathers runs by where they are on the page, whatever their order in the file: into rows, and rows into blocks.
import type { Gutter } from "./gutter.ts";
import { guttersOf } from "./prose_columns.ts";
import { areLevel, CELL_GAP, extend, gapBetween, type Placed, type Run } from "./runs.ts";

/** Runs at one height with no gutter among them. */
export interface Row extends Placed {
  /** From left to right. */
  runs: Run[];
  /** The runs, with those that touch made one. */
  cells: Run[];
  /** Where the gutters at its height are. */
  gutters: number[];
}

/** Rows that are further apart than this are not of one table. */
const MAX_ROW_STEP = 3.6;
const WRAPPED_STEP = 1.8;
/** A table ends after this many rows of one cell. */
const MAX_LONE_ROWS = 30;
/** A cell that takes this much of a table's width may be prose. */
const PROSE_SHARE = 0.7;
const SENTENCE_WORDS = 7;

function cellsOf(runs: Run[]): Run[] {
  const cells: Run[] = [];
  for (const run of runs) {
    const cell = cells.at(-1);
    const gap = cell ? (run.left - cell.right) / Math.max(cell.size, run.size) : Infinity;
    // Text that overflows into the next cell is not part of it.
    if (!cell || gap >= CELL_GAP || gap < -1) cells.push({ ...run, words: [...run.words] });
    else run.words.forEach((word, index) => extend(cell, index ? word : { ...word, spaced: gap > 0.15 }));
  }
  return cells;
}

function rowOf(runs: Run[], gutters: number[]): Row {
  const cells = cellsOf(runs);
  const [{ left, base, size }] = cells;
  return { left, right: cells.at(-1)!.right, base, size, runs, cells, gutters };
}

function splitAt(gutters: Gutter[], level: Run[]): Row[] {
  const [{ base }] = level;
  const reaching = gutters.filter(({ top, bottom }) => base > top && base < bottom).map(({ at }) => at);
  const parts: Run[][] = [];
  for (const run of level.sort((a, b) => a.left - b.left)) {
    const last = parts.at(-1)?.at(-1);
    if (!last || reaching.some((at) => at > last.right && at < run.left)) parts.push([run]);
    else parts.at(-1)!.push(run);
  }
  return parts.map((runs) => rowOf(runs, reaching));
}

/** From the top down. `runs` are of one direction, in the file's order. */
export function rowsOf(runs: Run[]): Row[] {
  const levels: Run[][] = [];
  for (const run of runs.toSorted((a, b) => a.base - b.base)) {
    const first = levels.at(-1)?.[0];
    // The smaller type decides, so that one large letter does not draw several lines together.
    const size = Math.min(run.size, first?.size ?? 0);
    if (first && areLevel(first, run, size)) levels.at(-1)!.push(run);
    else levels.push([run]);
  }
  const gutters = guttersOf(runs.filter(({ isField }) => !isField));
  return levels.flatMap((level) => splitAt(gutters, level));
}

interface Block {
  rows: Row[];
  left: number;
  right: number;
  /** How many rows of one cell it ends with. */
  lone: number;
  /** The most cells in a row. */
  width: number;
}

/** Whether the row is prose, a caption or an item of a list, and so no part of the block above it. */
function endsBlock({ cells, gutters }: Row, block: Block): boolean {
  if (gutters.some((at) => at > block.left && at < block.right)) return true;
  const isWide = ({ left, right }: Run): boolean => right - left > PROSE_SHARE * (block.right - block.left);
  if (block.width <= 2) return cells.length === 1 && isWide(cells[0]);

  const above = block.rows.at(-1 - block.lone)!.cells;
  const crossed = (cell: Run): number => above.filter((other) => gapBetween(cell, other) < 0).length;
  const isSentence = (cell: Run): boolean =>
    isWide(cell) ? crossed(cell) > 1 : cell.words.length >= SENTENCE_WORDS && crossed(cell) > 2;
  return cells.length <= 2 && cells.some(isSentence);
}

/** Of the rows of one cell at a block's end, only the rest of a wrapped cell belongs to it. */
function trimmed({ rows, left }: Block): Row[] {
  let end = rows.findLastIndex(({ cells }) => cells.length > 1) + 1;
  const isWrapped = (row: Row, above: Row): boolean =>
    row.left > left + row.size && row.base - above.base < WRAPPED_STEP * row.size;
  while (end < rows.length && isWrapped(rows[end], rows[end - 1])) end++;
  return rows.slice(0, end);
}

/** Rows that lie close under each other, and that start with one of several cells. Each may be a table. */
export function blocksOf(rows: Row[]): Row[][] {
  const blocks: Block[] = [];
  let open: Block[] = [];
  for (const row of rows) {
    open = open.filter(({ rows, lone }) =>
      lone <= MAX_LONE_ROWS && row.base - rows.at(-1)!.base < MAX_ROW_STEP * row.size
    );
    const block = open.find(({ left, right }) => row.left < right && row.right > left);
    const { left, right, cells: { length: width } } = row;
    if (block && !endsBlock(row, block)) {
      block.rows.push(row);
      block.lone = width === 1 ? block.lone + 1 : 0;
      block.width = Math.max(block.width, width);
      if (width > 1) [block.left, block.right] = [Math.min(block.left, left), Math.max(block.right, right)];
      continue;
    }
    open = open.filter((other) => other !== block);
    if (width === 1) continue;
    blocks.push({ rows: [row], left, right, lone: 0, width });
    open.push(blocks.at(-1)!);
  }
  return blocks.map(trimmed);
}
