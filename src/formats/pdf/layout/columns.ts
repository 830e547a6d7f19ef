// Finds the columns of a block of rows, and puts each cell in one.
import type { Row } from "./rows.ts";
import { areLevel, extend, gapBetween, type Run, runOf, type Word } from "./runs.ts";

interface Column {
  left: number;
  right: number;
  cells: Run[];
}

export interface Cell {
  run: Run;
  column: number;
  /** It reaches well beyond its own column. */
  spans: boolean;
}

const MAX_COLUMNS = 256;
const MAX_HEADING_ROWS = 4;
/** A step this many times the usual one may lie between two tables, if each has enough rows to be one by itself. */
const WIDE_STEP = 1.4;
const MIN_OWN_ROWS = 3;
const MIN_INNER_CELLS = 6;
/** Edges that differ by less than this are in line. */
const IN_LINE = 0.3;
/** Wider than the space of a proportional font. */
const NARROW_GAP = 0.36;

type Extent = Pick<Column, "left" | "right">;

const overlap = (a: Extent, b: Extent): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The fullest rows go first, so that a heading over several columns finds them there and cannot fuse them. */
function columnsOf(rows: Row[]): Column[] {
  const columns: Column[] = [];
  for (const { cells } of rows.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const cell of cells) {
      const under = columns.filter((column) => overlap(column, cell) > 0);
      if (under.length === 0 && columns.length < MAX_COLUMNS) columns.push({ ...cell, cells: [cell] });
      if (under.length !== 1) continue;
      const [column] = under;
      column.cells.push(cell);
      if (cells.length <= Math.max(1, columns.length / 3)) continue;
      [column.left, column.right] = [Math.min(column.left, cell.left), Math.max(column.right, cell.right)];
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** Whether `heading` holds only words at the top of the table, above all of `body` and in none of its rows. */
function heads(heading: Column, body: Column | undefined, rows: Row[]): body is Column {
  const isInTop = (cell: Run): boolean => rows.slice(0, MAX_HEADING_ROWS).some(({ cells }) => cells.includes(cell));
  const isWords = ({ words }: Run): boolean => words.some(({ text }) => /\p{L}/u.test(text));
  return body !== undefined && heading.cells.every((cell) => isInTop(cell) && isWords(cell)) &&
    heading.cells.some((cell) => body.cells.every(({ base }) => base > cell.base + cell.size / 2)) &&
    !heading.cells.some((cell) => body.cells.some((other) => areLevel(cell, other)));
}

const union = (a: Column, b: Column): Column => ({ left: a.left, right: b.right, cells: [...a.cells, ...b.cells] });

/** A heading that is centred, over short values that are set to one side, is at first a column by itself. */
function withHeadingsJoined(columns: Column[], rows: Row[]): Column[] {
  const joined: Column[] = [];
  for (let index = 0; index < columns.length; index++) {
    const [before, column, after] = [joined.at(-1), columns[index], columns[index + 1]];
    const headsAfter = heads(column, after, rows);
    if (heads(column, before, rows) && !(headsAfter && overlap(column, after) > overlap(column, before))) {
      joined[joined.length - 1] = union(before, column);
    } else joined.push(headsAfter ? union(column, columns[++index]) : column);
  }
  return joined;
}

function clash(above: Column[], below: Column[]): boolean {
  const bridges = (columns: Column[], others: Column[]): boolean =>
    columns.some((column) => others.filter((other) => overlap(column, other) > 0).length > 1);
  return bridges(above, below) || bridges(below, above);
}

function areInLine(a: Run, b: Run | undefined, tolerance: number): boolean {
  const shifts = b ? [a.left - b.left, a.right - b.right, (a.left + a.right - b.left - b.right) / 2] : [];
  return shifts.some((shift) => Math.abs(shift) < tolerance * a.size);
}

const isInLine = ({ cells }: Column): boolean =>
  cells.some((cell, index) => areInLine(cell, cells[index - 1], IN_LINE));

/** Loosely justified prose has wide gaps and straight edges too, but its inner words line up only by chance. */
function hasRaggedInside(rows: Row[], columns: Column[]): boolean {
  const inner = rows.flatMap(({ cells }) => cells.slice(1, -1));
  const exact = new Set(
    columns.flatMap(({ cells }) =>
      cells.filter((cell, index) => [-2, -1, 1, 2].some((step) => areInLine(cell, cells[index + step], IN_LINE / 2)))
    ),
  );
  return rows.length > 2 && inner.length >= MIN_INNER_CELLS &&
    inner.filter((cell) => exact.has(cell)).length < 0.4 * inner.length;
}

function isNarrowGap(last: Word, word: Word): boolean {
  const gap = gapBetween(last, word);
  const isTypewriterSpace = Math.abs(gap - (word.right - word.left) / word.text.length) < 0.02 * word.size;
  return gap > NARROW_GAP * word.size && !isTypewriterSpace;
}

/** In a dense table, neighbouring cells may be hardly more than a space apart. */
function phrasesOf({ words, order }: Run): Run[] {
  const phrases: Run[] = [];
  words.forEach((word, index) => {
    if (index === 0 || isNarrowGap(words[index - 1], word)) phrases.push(runOf(word, order));
    else extend(phrases.at(-1)!, word);
  });
  return phrases;
}

function placed(run: Run, columns: Column[]): Cell {
  const overlaps = columns.map((column) => overlap(column, run));
  const covered = overlaps.flatMap((amount, index) =>
    amount > 0 && amount > (columns[index].right - columns[index].left) / 2 ? index : []
  );
  const most = overlaps.indexOf(Math.max(...overlaps));
  const overhang = run.right - run.left - overlaps[most];
  return { run, column: Math.min(most, covered[0] ?? most), spans: covered.length > 1 || overhang > 2 * run.size };
}

function cellsIn({ cells }: Row, columns: Column[]): Cell[] {
  const result: Cell[] = [];
  for (const run of cells) {
    const isOverSeveral = columns.filter((column) => overlap(column, run) > 0).length > 1;
    for (const phrase of isOverSeveral ? phrasesOf(run) : [run]) result.push(placed(phrase, columns));
  }
  return result.sort((a, b) => a.column - b.column);
}

/** Splits a block where a wide gap has different columns on its two sides. */
export function tablesIn(block: Row[]): Row[][] {
  const steps = block.slice(1).map((row, index) => row.base - block[index].base);
  const usual = steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1];
  const starts = block.flatMap((_, index) => index === 0 || steps[index - 1] > WIDE_STEP * usual ? index : []);
  const [first, ...rest] = starts.map((start, index) => block.slice(start, starts[index + 1]));
  const isTable = (rows: Row[]): boolean => rows.filter(({ cells }) => cells.length > 1).length >= MIN_OWN_ROWS;
  const tables = [first];
  for (const rows of rest) {
    const above = tables.at(-1)!;
    if (isTable(above) && isTable(rows) && clash(columnsOf(above), columnsOf(rows))) tables.push(rows);
    else above.push(...rows);
  }
  return tables;
}

/** The cells of each row, or `undefined` if the rows do not line up as a table's do. */
export function tableOf(rows: Row[]): Cell[][] | undefined {
  if (rows.length < 2) return undefined;
  const columns = withHeadingsJoined(columnsOf(rows), rows);
  if (hasRaggedInside(rows, columns)) return undefined;
  const inLine = columns.filter(isInLine).length;
  const isHeadedGrid = rows.every(({ cells }) => cells.length === columns.length) && inLine > 0;
  return inLine >= 2 || isHeadedGrid ? rows.map((row) => cellsIn(row, columns)) : undefined;
}
