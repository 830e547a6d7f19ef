// A gap that runs down the page, which no row of a table crosses.
import type { Placed, Run } from "./runs.ts";

export interface Gutter {
  at: number;
  top: number;
  bottom: number;
}

export interface Line extends Placed {
  runs: Run[];
  /** It has a gap too wide for justified text. */
  isBroken: boolean;
}

/** The next row of a table is within this distance. */
export const NEXT_ROW = 3.5;

/** It reaches up and down from `base` to the first line that crosses it. */
export function gutterAt(at: number, base: number, lines: Line[]): Gutter {
  let [top, bottom] = [-Infinity, Infinity];
  for (const line of lines) {
    if (line.left >= at || line.right <= at) continue;
    if (line.base < base) top = Math.max(top, line.base + line.size / 2);
    else bottom = Math.min(bottom, line.base - line.size / 2);
  }
  return { at, top, bottom };
}
