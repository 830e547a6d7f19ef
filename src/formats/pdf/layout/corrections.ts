// A correction is painted last, wherever it is on the page. It is read in the place of the words that it hides.
import { areLevel, gapBetween, runsOf, type Word } from "./runs.ts";

/** `words` without the `hidden` among them. A line that is hidden whole has no place to give. */
export function corrected<T extends Word>(words: T[], hidden: Set<T>): T[] {
  const seen = words.filter((word) => !hidden.has(word));
  const indexes = new Map<Word, number>(words.map((word, index) => [word, index]));
  const places = new Map(indexes);
  // A run that goes back along its line is the text after a gap, and then the correction.
  const runs = runsOf(seen).flatMap((run) => {
    const own = run.words;
    const back = own.findIndex((word, index) => index > 0 && word.right <= own[index - 1].left);
    return back < 0 ? [run] : [own.slice(0, back), own.slice(back)].flatMap(runsOf);
  });
  for (const gap of runsOf([...hidden])) {
    const [start, end] = [gap.words[0], gap.words.at(-1)!].map((word) => indexes.get(word)!);
    if (![words[start - 1], words[end + 1]].some((word) => word && !hidden.has(word) && areLevel(word, gap))) continue;
    for (const run of runs) {
      const [first] = run.words;
      const isOnTop = first.angle === gap.words[0].angle && areLevel(run, gap) && gapBetween(run, gap) < -gap.size / 4;
      if (!isOnTop || indexes.get(first)! <= end + 1) continue;
      first.spaced = true;
      for (const word of run.words) places.set(word, start);
    }
  }
  return seen.sort((a, b) => places.get(a)! - places.get(b)!);
}
