// Finds the gap beside a side bar, as a CV has. These are heuristics.
import { type Gutter, gutterAt, type Line, NEXT_ROW } from "./gutter.ts";

const MIN_PANEL_LINES = 6;
/** A section's title is at least this much larger than the usual line. */
const SECTION_SCALE = 1.1;

/** Whether it has a heading further down than its first line, as a table's column has not. */
function hasSections(panel: Line[]): boolean {
  const usual = panel.map(({ size }) => size).sort((a, b) => a - b)[panel.length >> 1];
  return panel.slice(1).some(({ size }) => size > SECTION_SCALE * usual);
}

/** The gutter between two panels that each go their own way, if they are side by side. */
function gutterBetween(first: Line[], second: Line[], lines: Line[]): Gutter[] {
  if (Math.min(first.length, second.length) < MIN_PANEL_LINES || ![first, second].every(hasSections)) return [];
  // A title may come before the first, and a footer after the second.
  const [top, bottom] = [second[0].base - second[0].size, first.at(-1)!.base + first.at(-1)!.size];
  const [a, b] = [first, second].map((panel) => panel.filter(({ base }) => base > top && base < bottom));
  if (Math.min(a.length, b.length) < MIN_PANEL_LINES) return [];
  const [left, right] = a[0].left < b[0].left ? [a, b] : [b, a];
  const from = left.reduce((most, { right }) => Math.max(most, right), -Infinity);
  const to = right.reduce((least, { left }) => Math.min(least, left), Infinity);
  const level = a.filter(({ base, size }) => b.some((other) => Math.abs(other.base - base) < size / 10));
  const areRows = level.length >= Math.min(a.length, b.length) / 2;
  return from < to && !areRows ? [gutterAt((from + to) / 2, a[a.length >> 1].base, lines)] : [];
}

/** A side bar's lines are too short for prose. But the file holds it in one piece, before or after its neighbour. */
export function sideBarGutters(lines: Line[]): Gutter[] {
  const panels: Line[][] = [];
  for (const line of lines) {
    const last = panels.at(-1)?.at(-1);
    if (last && line.base > last.base - NEXT_ROW * line.size) panels.at(-1)!.push(line);
    else panels.push([line]);
  }
  return panels.slice(1).flatMap((panel, index) => gutterBetween(panels[index], panel, lines));
}
