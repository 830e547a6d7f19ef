import type { Match } from "../../base/results.ts";
import type { Lines } from "../../kernels/lines.ts";
import type { Place } from "../../state/records.ts";

/** How many lines are shown before and after a match. */
export const CONTEXT_LINES = 2;

/** Some lines for `find` to search. A format gives them in order, and may leave out lines that cannot match. */
export interface Passage {
  /** Whole lines, with a line feed between each two and none at the end. */
  text: string;
  /** The number of the first line or, if the numbers have gaps, of each. */
  numbers: number | readonly number[];
  /** The page, cell or part that the numbers count in. */
  within?: Omit<Match, "line">;
  /** Our own lines to show above its matches, such as `[Page 3]`. Context never crosses from one to another. */
  heading?: string;
  /** Marks that a person would not see, which a match may therefore span. It has the `g` flag. */
  markup?: RegExp;
  /** Its one line is too long to hold, and this is a piece of it: cut at its start, at its end or at both. */
  cut?: { start: boolean; end: boolean };
  /** Where `passages` is to resume so that it starts with this one's first line. */
  place(): Place | Promise<Place>;
}

/** Lets a format pass over bytes without decoding them. */
export interface Needle {
  /** False only if no line of these bytes can match. They are UTF-8, or in another encoding that extends ASCII. */
  mayBeIn(bytes: Uint8Array, kernel: Lines): boolean;
}
