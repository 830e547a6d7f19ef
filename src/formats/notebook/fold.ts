// What is shown of a cell's part when the cell was not asked for by itself.
import { count } from "../../base/quote.ts";
import type { Lines } from "../../kernels/lines.ts";
import { type FoldKind, foldText, marker } from "../../paging/fold.ts";

export interface Folded {
  text: string;
  kinds: FoldKind[];
  lacksMiddle: boolean;
}

const MAX_WHOLE_LINES = 100;
/** What stays at each end of a longer output: this many lines, or fewer if they are long. */
const END_LINES = 20;
const END_LENGTH = 2500;
/** The line kernel's memory never shrinks, so a longer text is not put in it. */
const MAX_SURVEYED = 256 * 1024;

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = 0; (at = text.indexOf("\n", at) + 1) && at < text.length;) starts.push(at);
  return starts;
}

/** The text, unless folding would only disarm tags, which the layout does anyway. */
function foldedInLines(text: string, lines: Lines): { text: string; kinds: FoldKind[] } {
  const folded = foldText(text, text.length > MAX_SURVEYED || lines.surveyText(text).foldable);
  return folded.kinds.some((kind) => kind !== "tags" || /folded, not in/i.test(text)) ? folded : { text, kinds: [] };
}

export function fold(text: string, mayLoseMiddle: boolean, lines: Lines): Folded {
  const starts = mayLoseMiddle ? lineStarts(text) : [];
  const total = starts.length;
  if (total <= MAX_WHOLE_LINES) return { ...foldedInLines(text, lines), lacksMiddle: false };

  let [before, after] = [END_LINES, END_LINES];
  while (before > 1 && starts[before] > END_LENGTH) before--;
  while (after > 1 && text.length - starts[total - after] > END_LENGTH) after--;
  const head = foldedInLines(text.slice(0, starts[before]), lines);
  const tail = foldedInLines(text.slice(starts[total - after]), lines);
  return {
    text: `${head.text}${marker(count(total - before - after, "line"))}\n${tail.text}`,
    kinds: [...head.kinds, ...tail.kinds],
    lacksMiddle: true,
  };
}
