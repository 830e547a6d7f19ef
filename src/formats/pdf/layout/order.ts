// Corrects the file's order where it is plainly not the reader's: a title that is stored last, or a footer first.
import type { Run } from "./runs.ts";

/** Lines of text that stay together, and the runs that they were made of. */
export interface Stretch {
  lines: string[];
  runs: Run[];
  /** The runs of each line, unless it is a table too wide to be a listing. */
  rows?: Run[][];
}

/** Stretches that follow each other both in the file and on the page. */
interface Group {
  lines: string[];
  angle: number;
  size: number;
  left: number;
  right: number;
  /** The highest and lowest baselines. */
  top: number;
  bottom: number;
}

/** A formula moves up and down by less than this, and the lines of a paragraph are closer. */
const MAX_STEP = 2.5;
/** A group of no more lines is moved to its place. Longer ones keep their order, since they may be columns. */
const MAX_MOVED_LINES = 3;
/** A page with more is a map or a chart, which has no order. */
const MAX_GROUPS = 200;

function groupOf({ lines, runs }: Stretch): Group {
  const least = (of: (run: Run) => number): number => runs.reduce((low, run) => Math.min(low, of(run)), Infinity);
  return {
    lines: [...lines],
    angle: runs[0].words[0].angle,
    size: runs[0].size,
    left: least(({ left }) => left),
    right: -least(({ right }) => -right),
    top: least(({ base }) => base),
    bottom: -least(({ base }) => -base),
  };
}

function follows(last: Group, next: Group): boolean {
  const step = (next.top - last.bottom) / Math.min(last.size, next.size);
  const isStackedUpwards = step < -0.9 && Math.abs(next.left - last.left) < 0.1 * next.size;
  return last.angle === next.angle && Math.abs(step) < MAX_STEP && !isStackedUpwards;
}

function groupsOf(stretches: Stretch[]): Group[] {
  const groups: Group[] = [];
  let last: Group | undefined;
  for (const next of stretches.map(groupOf)) {
    if (last && follows(last, next)) {
      const group = groups.at(-1)!;
      for (const line of next.lines) group.lines.push(line);
      [group.left, group.right] = [Math.min(group.left, next.left), Math.max(group.right, next.right)];
      [group.top, group.bottom] = [Math.min(group.top, next.top), Math.max(group.bottom, next.bottom)];
    } else groups.push({ ...next });
    last = next;
  }
  return groups;
}

const isOver = (a: Group, b: Group): boolean =>
  a.angle === b.angle && a.bottom < b.top - b.size / 2 && a.left < b.right && a.right > b.left;

/** `stretches` are in the file's order. */
export function inReadingOrder(stretches: Stretch[]): string[] {
  const groups = groupsOf(stretches);
  const hasVertical = stretches.some(({ runs }) => runs[0].isVertical);
  if (hasVertical || groups.length > MAX_GROUPS) return groups.flatMap(({ lines }) => lines);

  const over = new Map(groups.map((group) => [group, groups.filter((other) => isOver(other, group))]));
  const ordered = new Set<Group>();
  const waitsOn = (group: Group): Group[] => over.get(group)!.filter((other) => !ordered.has(other));
  while (ordered.size < groups.length) {
    // The highest group that is left waits on none, so there always is one.
    const next = groups.find((group) =>
      !ordered.has(group) && waitsOn(group).every(({ lines }) => lines.length <= MAX_MOVED_LINES)
    )!;
    for (const group of [...waitsOn(next).sort((a, b) => a.top - b.top), next]) ordered.add(group);
  }
  return [...ordered].flatMap(({ lines }) => lines);
}
