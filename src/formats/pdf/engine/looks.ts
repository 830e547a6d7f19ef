// Which characters are struck out, and which are not seen at all. To a PDF, a strike or a cover is only a shape.
import { type Box, Frame } from "../layout/frame.ts";
import type { Layer, Painting, Shape } from "./objects.ts";
import type { OpenPage } from "./open_page.ts";
import { isCharacterSeen, isShapeSeen } from "./seen.ts";
import { boxAt, type PageWord } from "./words.ts";

// These are multiples of the size of the type. A strike crosses the small letters, and a cover hides at least those.
const STRIKE = { lowest: 0.12, highest: 0.48, thickest: 0.25, overhang: 1 };
const COVER_HEIGHT = 0.5;
const NO_FILL = 0;
/** The share of a strike's length that has words under it. */
const MIN_STRUCK_SHARE = 0.5;
/** A layer is off if none of this many of its words is seen. */
const LAYER_SAMPLES = 8;
/** A line that meets only symbols is drawn with them, as the bar of a root is. */
const NOT_A_SYMBOL = /\P{S}/u;
// Without these, the work would grow with the square of a page's content.
const MAX_OVERLAPS = 200_000;
const MAX_COVERED_CHARACTERS = 20_000;

/** A shape in the frame of some words, and those of them that it lies across. */
interface Overlap {
  shape: Shape;
  frame: Frame;
  box: Box;
  words: PageWord[];
}

function* overlapsOf(shapes: Shape[], all: PageWord[]): Generator<Overlap> {
  if (shapes.length === 0) return;
  for (const angle of [0, 90, 180, 270]) {
    const sorted = all.filter((word) => word.angle === angle).sort((a, b) => a.base - b.base);
    if (!sorted.length) continue;
    const frame = new Frame(angle);
    const reach = STRIKE.highest * sorted.reduce((most, { size }) => Math.max(most, size), 0);
    for (const shape of shapes) {
      const box = frame.turned(shape);
      let [at, end] = [0, sorted.length];
      while (at < end) {
        const middle = (at + end) >> 1;
        if (sorted[middle].base < box.top) at = middle + 1;
        else end = middle;
      }
      const words: PageWord[] = [];
      for (; at < sorted.length && sorted[at].base <= box.bottom + reach; at++) {
        if (sorted[at].right > box.left && sorted[at].left < box.right) words.push(sorted[at]);
      }
      if (words.length) yield { shape, frame, box, words };
    }
  }
}

/** A line of a grid or a chart may cross words too, but it runs on past them. */
function struckWords(open: OpenPage, { shape, box: { left, top, right, bottom }, words }: Overlap): PageWord[] {
  const crossed = words.filter(({ base, size }) => {
    const height = (base - (top + bottom) / 2) / size;
    return bottom - top < STRIKE.thickest * size && height > STRIKE.lowest && height < STRIKE.highest;
  });
  const length = crossed.reduce((sum, word) => sum + Math.min(word.right, right) - Math.max(word.left, left), 0);
  const isStrike = length > MIN_STRUCK_SHARE * (right - left) &&
    crossed.some((word) => word.left - left < STRIKE.overhang * word.size) &&
    crossed.some((word) => right - word.right < STRIKE.overhang * word.size) &&
    crossed.some(({ text }) => NOT_A_SYMBOL.test(text));
  return isStrike && isShapeSeen(open, shape) ? crossed : [];
}

/** Words that a filled shape is painted over. It may yet be clipped or transparent. */
function coveredWords({ pdf, textPage }: OpenPage, { shape, box, words }: Overlap, { ranks }: Painting): PageWord[] {
  const { api, out } = pdf;
  api.FPDFPath_GetDrawMode(shape.object, out, out + 4);
  if (pdf.results().getInt32(0, true) === NO_FILL) return [];
  return words.filter(({ base, size, first }) =>
    base <= box.bottom && base - COVER_HEIGHT * size >= box.top &&
    ranks.get(api.FPDFText_GetTextObject(textPage, first))! < shape.after
  );
}

const charactersOf = ({ first, last }: PageWord): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

function charactersUnder(open: OpenPage, { frame, box }: Overlap, word: PageWord): number[] {
  return charactersOf(word).filter((index) => {
    const { left, right } = frame.turned(boxAt(open, index));
    return left + right > 2 * box.left && left + right < 2 * box.right;
  });
}

function wordsOfHiddenLayers(open: OpenPage, { layers }: Painting, words: PageWord[]): PageWord[] {
  if (layers.size === 0) return [];
  const byLayer = new Map<Layer, PageWord[]>();
  for (const word of words) {
    const layer = layers.get(open.pdf.api.FPDFText_GetTextObject(open.textPage, word.first));
    if (layer) (byLayer.get(layer) ?? byLayer.set(layer, []).get(layer)!).push(word);
  }
  const isOff = (own: PageWord[]): boolean =>
    !own.some(({ first }, index) =>
      index % Math.ceil(own.length / LAYER_SAMPLES) === 0 && isCharacterSeen(open, first)
    );
  return [...byLayer.values()].filter(isOff).flat();
}

/** The indexes of the characters. */
export function looksOf(
  open: OpenPage,
  painting: Painting,
  words: PageWord[],
): Record<"struck" | "hidden", Set<number>> {
  const struck: number[][] = [];
  const hidden = wordsOfHiddenLayers(open, painting, words).map(charactersOf);
  const tried = new Set<number>();
  let overlaps = 0;
  for (const overlap of overlapsOf(painting.shapes, words)) {
    if ((overlaps += overlap.words.length) > MAX_OVERLAPS) break;
    for (const word of struckWords(open, overlap)) struck.push(charactersUnder(open, overlap, word));
    for (const word of coveredWords(open, overlap, painting)) {
      if (tried.size >= MAX_COVERED_CHARACTERS || (tried.has(word.first) && tried.has(word.last))) continue;
      const under = charactersUnder(open, overlap, word).filter((index) => !tried.has(index));
      for (const index of under) tried.add(index);
      if (under.length && !isCharacterSeen(open, under[under.length >> 1])) hidden.push(under);
    }
  }
  return { struck: new Set(struck.flat()), hidden: new Set(hidden.flat()) };
}
