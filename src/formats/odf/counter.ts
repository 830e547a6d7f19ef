import { LETTERINGS, numeral } from "../markdown/numerals.ts";
import { attribute, bounded, type XmlElement } from "../ooxml/tree.ts";

const SYSTEMS = new Map([
  ["", "none"],
  ...LETTERINGS,
  ["01", "decimalZero"],
  ["①", "decimalEnclosedCircle"],
  ["一", "chineseCounting"],
  ["а", "russianLower"],
  ["А", "russianUpper"],
]);

export const DEEPEST = 9;
const LARGEST_START = 2 ** 31;
const LONGEST_AFFIX = 100;

/** Numbers the items of one list, or the headings. */
export class Counter {
  readonly #counts: number[] = [];

  /** The marker of the next item at a depth from 0 to `DEEPEST`. `start` is the item's own number, if it has one. */
  next(style: XmlElement | undefined, depth: number, start?: string): string {
    const levelAt = (at: number) => style?.children.find((level) => attribute(level, "text:level") === String(at + 1));
    const firstAt = (at: number): number =>
      bounded(attribute(levelAt(at), "text:start-value") ?? "1", 0, LARGEST_START);
    const counts = this.#counts;
    counts.length = depth + 1;
    // A level that is skipped counts as having had its first item.
    for (let above = 0; above < depth; above++) counts[above] ??= firstAt(above);
    counts[depth] = start === undefined ? (counts[depth] ?? firstAt(depth) - 1) + 1 : bounded(start, 0, LARGEST_START);

    const level = levelAt(depth);
    if (!level || /-(bullet|image)$/.test(level.name)) return "-";
    const numbers: string[] = [];
    for (let at = depth + 1 - bounded(attribute(level, "text:display-levels"), 1, depth + 1); at <= depth; at++) {
      const [format] = (attribute(levelAt(at), "style:num-format") ?? "").split(",");
      numbers.push(numeral(counts[at], SYSTEMS.get(format) ?? "decimal"));
    }
    const affix = (name: string): string => (attribute(level, name) ?? "").slice(0, LONGEST_AFFIX).replace(/\s+/g, " ");
    return (affix("style:num-prefix") + numbers.filter(Boolean).join(".") + affix("style:num-suffix")).trim();
  }
}
