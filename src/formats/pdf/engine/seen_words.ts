// Parts the words that a person sees on a page from those that are covered or in a hidden layer.
import { corrected } from "../layout/corrections.ts";
import type { Word } from "../layout/runs.ts";
import { looksOf } from "./looks.ts";
import { type Painting, paintingOf } from "./objects.ts";
import type { OpenPage } from "./open_page.ts";
import { joined, type PageWord, wordsOf } from "./words.ts";

interface RankedWord extends PageWord {
  /** Of its text object, in the order of painting. Only words that are to be merged have one. */
  rank?: number;
}

export interface Parted {
  seen: RankedWord[];
  hidden: Word[];
}

/** How many texts may lie on top of each other. */
const MAX_DEPTH = 8;

function withTextWithout<T>(open: OpenPage, objects: number[], use: (open: OpenPage) => T): T {
  const { api } = open.pdf;
  for (const object of objects) api.FPDFPageObj_SetIsActive(object, 0);
  const textPage = api.FPDFText_LoadPage(open.page);
  for (const object of objects) api.FPDFPageObj_SetIsActive(object, 1);
  const result = use({ ...open, textPage });
  api.FPDFText_ClosePage(textPage);
  return result;
}

function merged(some: RankedWord[], others: RankedWord[]): RankedWord[] {
  const words: RankedWord[] = [];
  let taken = 0;
  for (const word of others) {
    while (taken < some.length && some[taken].rank! < word.rank!) {
      words.push(some[taken++]);
      word.spaced = true;
    }
    words.push(word);
  }
  return words.concat(some.slice(taken));
}

/**
 * PDFium drops a character that is printed over the same one, even if that one is hidden. So the text is taken again
 * without the objects that are hidden in whole or in part, and what is seen of those is put back.
 */
function parted(open: OpenPage, painting: Painting, gone: number[][], isScan: () => boolean): Parted {
  const objectAt = (index: number): number => open.pdf.api.FPDFText_GetTextObject(open.textPage, index);
  const ranked = (words: PageWord[]): RankedWord[] =>
    joined(open, words).map((word) => Object.assign(word, { rank: painting.ranks.get(objectAt(word.first)) ?? 0 }));
  const words = wordsOf(open);
  const { struck, hidden } = looksOf(open, painting, words);
  if (!hidden.size || gone.length === MAX_DEPTH || isScan()) {
    const seen = struck.size ? wordsOf(open, struck) : words;
    return { seen: gone.length ? ranked(seen) : joined(open, seen), hidden: [] };
  }
  const objects = new Set(Array.from(hidden, objectAt));
  const deeper = [...gone, [...objects]];
  const rest = withTextWithout(open, deeper.flat(), (next) => parted(next, painting, deeper, isScan));
  const remains = ranked(wordsOf(open, struck, (index) => objects.has(objectAt(index)) && !hidden.has(index)));
  const unseen = ranked(wordsOf(open, struck, (index) => hidden.has(index)));
  const own = [...remains, ...unseen].sort((a, b) => a.first - b.first);
  return { seen: corrected(merged(own, rest.seen), new Set(unseen)), hidden: [...unseen, ...rest.hidden] };
}

/** The words of a scan stand for its picture, so none of them is hidden. */
export const seenWords = (open: OpenPage, isScan: () => boolean): Parted => parted(open, paintingOf(open), [], isScan);
