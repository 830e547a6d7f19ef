// Turns a run's words into text, in the order that they are read.
import type { Run, Word } from "./runs.ts";

export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LETTER = /\p{L}/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** The narrowest gap that is a space. */
const SPACE = 0.15;
/** As in a table of contents, where each dot would cost a token. */
const LEADER = /\.(?: \.){9,}/g;

function between(last: Word, word: Word): string {
  const rise = (last.base - word.base) / Math.max(last.size, word.size);
  // PDFium puts spaces around a raised or lowered mark, even where it touches its word.
  if (Math.abs(rise) < 0.2 || word.left - last.right > SPACE * last.size) return word.spaced ? " " : "";
  // A footnote's mark or an exponent must not pass for another digit of the number beside it.
  if (!/\d$/.test(last.text)) return "";
  // Nor may an exponent's sign pass for a subtraction. Type that is no smaller is back on the line, after an index.
  if (rise > 0 && word.size < last.size && /^[-+−–]/.test(word.text)) return "^";
  return /^\d/.test(word.text) ? rise > 0 ? "^" : " " : "";
}

/** The mark that opens or closes struck text, at the side of `word` that faces `neighbour`. */
const strike = (word: Word, neighbour?: Word): string => word.isStruck && !neighbour?.isStruck ? "~~" : "";

function inFileOrder(words: Word[]): string {
  let text = strike(words[0]) + words[0].text;
  for (let index = 1; index < words.length; index++) {
    const last = words[index - 1];
    const word = words[index];
    text += strike(last, word) + between(last, word) + strike(word, last) + word.text;
  }
  return text + strike(words.at(-1)!);
}

/** Reverses each stretch that starts and ends with an `edge` and holds no `stop`. */
function reverseStretches(
  tokens: string[],
  isEdge: (token: string) => boolean,
  isStop: (token: string) => boolean,
): void {
  for (let start = 0; start < tokens.length; start++) {
    if (!isEdge(tokens[start])) continue;
    let end = start;
    for (let at = start; at < tokens.length && !isStop(tokens[at]); at++) if (isEdge(tokens[at])) end = at;
    tokens.slice(start, end + 1).reverse().forEach((token, index) => tokens[start + index] = token);
    start = end;
  }
}

const isRight = (token: string): boolean => RIGHT_TO_LEFT.test(token);
const isLeft = (token: string): boolean => LETTER.test(token) && !isRight(token);

export function isMostlyRightToLeft(words: Word[]): boolean {
  return words.some(({ text }) => isRight(text)) &&
    words.reduce((sum, { text }) => sum + (isRight(text) ? text.length : isLeft(text) ? -text.length : 0), 0) > 0;
}

/** Producers differ on whether a mirrored bracket is stored as it looks or as it means, so its neighbours decide. */
function withBracketsFacing(text: string): string {
  return text.replace(/(?<=^|\s)[)\]](?=[\p{L}\p{N}])/gu, (bracket) => bracket === ")" ? "(" : "[")
    .replace(/(?<=[\p{L}\p{N}])[([](?=$|[\s.,:;،])/gu, (bracket) => bracket === "(" ? ")" : "]");
}

/** Files keep such text in all manner of orders, so it is rebuilt from where its glyphs are. */
function inBothDirections(words: Word[]): string {
  const tokens = words.toSorted((a, b) => a.left - b.left).flatMap((word, index, sorted) => {
    const isApart = index > 0 && word.left - sorted[index - 1].right > SPACE * word.size;
    // Punctuation at the edge of a Latin word or a number belongs to the sentence around it.
    const pieces = isRight(word.text) ? [word.text] : word.text.match(/[\p{L}\p{N}](.*[\p{L}\p{N}%])?|./gsu)!;
    return [isApart ? " " : "", strike(word, sorted[index - 1]), ...pieces, strike(word, sorted[index + 1])]
      .filter(Boolean);
  });
  if (!isMostlyRightToLeft(words)) {
    reverseStretches(tokens, isRight, isLeft);
    return tokens.join("");
  }
  const hasLatin = tokens.some(isLeft);
  const isEdge = (token: string): boolean => LETTER_OR_DIGIT.test(token) && !isRight(token);
  reverseStretches(tokens.reverse(), isEdge, (token) => isRight(token) || (token === " " && !hasLatin));
  return withBracketsFacing(tokens.join(""));
}

export const hasRightToLeft = ({ words }: Run): boolean => words.some(({ text }) => isRight(text));

export function spelled(run: Run): string {
  if (run.isVertical) return run.words.map(({ text }) => text).join("");
  const text = inFileOrder(run.words);
  return isRight(text) ? inBothDirections(run.words) : text.replace(LEADER, "...");
}
