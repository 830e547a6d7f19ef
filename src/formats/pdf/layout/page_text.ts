// A page's text. The file's order is nearly always right for prose, so it is kept; tables are rebuilt by position.
import { tableOf, tablesIn } from "./columns.ts";
import { indentListings } from "./listings.ts";
import { inReadingOrder, type Stretch } from "./order.ts";
import { blocksOf, type Row, rowsOf } from "./rows.ts";
import { gapBetween, linesOf, type Run, WATERMARK_SCALE, WIDEST_SPACE } from "./runs.ts";
import { hasRightToLeft, isMostlyRightToLeft, spelled } from "./spelling.ts";
import { MAX_UNMARKED_COLUMNS, tableLines } from "./table_text.ts";

/** The parts of a formula come within this many runs of each other, and are best left in the file's order. */
const NEAR_IN_FILE = 24;
/** Wider than any gap within a formula. */
const FLOAT_GAP = 6;
const BULLET = /^[•◦▪]$/;
/** A heading's type is at least this much larger than that of most of the page. */
const HEADING_SCALE = 1.15;

const firstOrder = (runs: Run[]): number => runs.reduce((least, { order }) => Math.min(least, order), Infinity);

function lineOf(runs: Run[]): string {
  const isMirrored = runs.length > 1 && isMostlyRightToLeft(runs.flatMap(({ words }) => words));
  return (isMirrored ? runs.toReversed() : runs).map((run, index, all) => {
    const space = index === 0 ? "" : gapBetween(all[index - 1], run) < WIDEST_SPACE * run.size ? " " : "  ";
    return space + spelled(run);
  }).join("");
}

/** From HTML, what floats to the right of a line is stored before it. */
const endsInFloat = ({ runs: [start, end, ...others] }: Row): boolean =>
  end && others.length === 0 && end.order < start.order && gapBetween(start, end) > FLOAT_GAP * start.size;

/** Whether the file's order would tear the row apart, as when values were written onto a form afterwards. */
function isScattered({ runs }: Row): boolean {
  const first = firstOrder(runs);
  if (runs.length < 2) return false;
  // From HTML, a list's bullets may be stored after it.
  if (runs[0].order > runs[1].order && BULLET.test(spelled(runs[0]))) return true;
  return runs.some((run) => run.isField || run.order - first > NEAR_IN_FILE || hasRightToLeft(run));
}

/** The tables and scattered rows among runs of one direction. Their runs are added to `taken`. */
function rebuilt(runs: Run[], taken: Set<Run>): Stretch[] {
  const stretches: Stretch[] = [];
  function add(rows: Row[], lines: string[]): void {
    const own = rows.flatMap(({ runs }) => runs);
    for (const run of own) taken.add(run);
    // Columns of prose that look like a table have more lines than rows.
    const mayBeListing = lines.length === rows.length &&
      rows.every(({ cells }) => cells.length <= MAX_UNMARKED_COLUMNS);
    stretches.push({ runs: own, lines, rows: mayBeListing ? rows.map(({ cells }) => cells) : undefined });
  }
  const usual = Float64Array.from(runs, ({ size }) => size).sort()[runs.length >> 1];
  const rows = rowsOf(runs.filter(({ size, isField }) => isField || size < WATERMARK_SCALE * usual));
  for (const block of blocksOf(rows).flatMap(tablesIn)) {
    const table = tableOf(block);
    if (table) add(block, tableLines(table));
  }
  for (const row of rows) {
    if (taken.has(row.runs[0])) continue;
    const hasFloat = endsInFloat(row);
    // The line keeps its own turn, and not the float's.
    if (hasFloat) row.runs[1].order = row.runs[0].order;
    if (hasFloat || isScattered(row)) add([row], [lineOf(row.cells)]);
  }
  return stretches;
}

/** `runs` are in the file's order. */
export function pageText(runs: Run[]): string {
  const taken = new Set<Run>();
  const level = runs.filter(({ isVertical }) => !isVertical);
  const angles = [...new Set(level.map(({ words }) => words[0].angle))];
  const stretches = angles.flatMap((angle) => rebuilt(level.filter(({ words }) => words[0].angle === angle), taken));
  for (const line of linesOf(runs.filter((run) => !taken.has(run)))) {
    stretches.push({ runs: line, lines: [lineOf(line)], rows: [line] });
  }
  stretches.sort((a, b) => firstOrder(a.runs) - firstOrder(b.runs));
  indentListings(stretches);
  return inReadingOrder(stretches).join("\n");
}

/** The first of the lines in the largest type, if that stands out. */
export function pageTitle(runs: Run[]): string | undefined {
  const lines = linesOf(runs).filter((line) =>
    line.some(({ words }) => words.some(({ text }) => /\p{L}{3}|\p{Lo}/u.test(text)))
  );
  // The smaller of a line's first and last words, so that a large initial or symbol does not make a heading.
  const sizeOf = (line: Run[]): number => Math.min(line[0].words[0].size, line.at(-1)!.words.at(-1)!.size);
  const sizes = lines.map(sizeOf);
  const sorted = sizes.toSorted((a, b) => a - b);
  const [usual, largest] = [sorted[(sorted.length - 1) >> 1], sorted.at(-1)!];
  return largest >= HEADING_SCALE * usual ? lineOf(lines[sizes.indexOf(largest)]) : undefined;
}
