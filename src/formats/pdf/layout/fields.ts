// Sets a form's values among the page's text, where a person sees them.
import { type Box, Frame } from "./frame.ts";
import { gapBetween, type Run, runOf } from "./runs.ts";

export interface Field {
  name: string;
  value: string;
  box: Box;
}

const USUAL_SIZE = 10;

function commonestAngle(runs: Run[]): number {
  const counts = new Map<number, number>();
  for (const { words } of runs) counts.set(words[0].angle, (counts.get(words[0].angle) ?? 0) + words.length);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** The runs with the values among them, and the fields that have no text beside them to say what they are. */
export function withFields(runs: Run[], fields: Field[]): { runs: Run[]; unlabelled: Field[] } {
  if (fields.length === 0) return { runs, unlabelled: [] };
  const frame = new Frame(commonestAngle(runs));
  const { angle } = frame;
  const level = runs.filter(({ words }) => words[0].angle === angle);
  const unlabelled: Field[] = [];
  const values = fields.map((field): Run => {
    const { left, right, top, bottom } = frame.turned(field.box);
    const place = { left, right, base: Math.min(bottom, top + 1.2 * USUAL_SIZE), size: USUAL_SIZE };
    const distance = (run: Run): number => Math.max(0, gapBetween(run, place)) + Math.abs(run.base - place.base);
    const [label] = level.filter(({ base, size }) => base - size / 3 > top && base - size / 3 < bottom)
      .sort((a, b) => distance(a) - distance(b));
    if (!label) unlabelled.push(field);
    const { base, size } = label ?? place;
    const before = label ?? level.findLast((run) => run.base < top + size && gapBetween(run, place) < 0) ??
      level.findLast((run) => run.base < top);
    // A box is mostly wider than its value, and would reach over the next column.
    const end = Math.min(right, left + field.value.length * size / 2);
    const word = { text: field.value, left, right: end, base, size, angle, spaced: true };
    return { ...runOf(word, (before?.order ?? -1) + 0.5), isField: true };
  });
  return { runs: [...runs, ...values].sort((a, b) => a.order - b.order), unlabelled };
}
