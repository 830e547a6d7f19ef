// Joins the letters of a heading that is set wide, which PDFium takes for words. These are heuristics.
import type { Word } from "./runs.ts";

const MIN_LETTERS = 5;
/** A row of marks, such as Y and N, has fewer. */
const MIN_DIFFERENT_LETTERS = 4;
/** Letters that are further apart are the cells of a table. */
const MAX_SPACING = 0.55;
const MAX_WORD_GAP = 1.5;
/** Kerning changes a gap by less than this, and a space by more. */
const KERNING = 0.13;
/** A kerned pair may be close enough to stay together. */
const PIECE = /^[\p{sc=Latin}\p{sc=Cyrillic}\d&.,:'’-]{1,2}$/u;
const LETTER = /^\p{L}$/u;

const gapBefore = (words: Word[], index: number): number =>
  (words[index].left - words[index - 1].right) / words[index].size;

const isPiece = ({ text }: Word): boolean => text.length <= 2 && PIECE.test(text);

/** Where the pieces that follow each other along a line from `start` end. */
function endOfPieces(words: Word[], start: number): number {
  const { base, size, isStruck } = words[start];
  const goesOn = (index: number): boolean =>
    isPiece(words[index]) && words[index].size === size && words[index].isStruck === isStruck &&
    Math.abs(words[index].base - base) < size / 50 &&
    gapBefore(words, index) > -KERNING && gapBefore(words, index) < MAX_WORD_GAP;
  let end = start + 1;
  if (isPiece(words[start])) { while (end < words.length && goesOn(end)) end++; }
  return end;
}

/** `followsOwnSpace` says whether the file itself has a space before the word at an index. */
export function withLettersJoined<T extends Word>(words: T[], followsOwnSpace: (index: number) => boolean): T[] {
  const joined = new Set<number>();
  for (let start = 0, end = 0; start < words.length; start = end) {
    end = endOfPieces(words, start);
    if (end - start < MIN_LETTERS) continue;
    const letters = words.slice(start, end).map(({ text }) => text).filter((text) => LETTER.test(text));
    if (new Set(letters).size < MIN_DIFFERENT_LETTERS) continue;
    if (letters.length < Math.max(MIN_LETTERS, (end - start) / 2)) continue;
    const later = Array.from({ length: end - start - 1 }, (_, index) => start + 1 + index);
    const usual = later.toSorted((a, b) => gapBefore(words, a) - gapBefore(words, b))[later.length >> 1];
    const spacing = gapBefore(words, usual);
    if (spacing > MAX_SPACING || !words[usual].spaced || followsOwnSpace(usual)) continue;
    for (const index of later) {
      if (gapBefore(words, index) < spacing + KERNING) joined.add(index);
      // A space has the spacing on both its sides, and would pass for the gap between two cells.
      else words[index].left -= 2 * spacing * words[index].size;
    }
  }
  if (joined.size === 0) return words;
  const result: T[] = [];
  words.forEach((word, index) => {
    const last = result.at(-1)!;
    if (joined.has(index)) result[result.length - 1] = { ...last, text: last.text + word.text, right: word.right };
    else result.push(word);
  });
  return result;
}
