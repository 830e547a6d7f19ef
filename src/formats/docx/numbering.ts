// List numbers are not in the text: Word counts them as it lays the document out, and so do we.
import { numeral } from "../markdown/numerals.ts";
import type { Package } from "../ooxml/package.ts";
import { isSymbolFont, symbolText } from "../ooxml/symbols.ts";
import { attribute, bounded, child, childrenOf, descendants, treesOf, type XmlElement } from "../ooxml/tree.ts";
import { isSet, valueOf } from "./document.ts";
import type { Style, Styles } from "./styles.ts";

interface Level {
  system: string;
  /** Such as `%1.%2)`, where `%1` is the count of the first level. */
  pattern: string;
  start: number;
  /** It starts again after an item of any level under this one, which counts from 1. */
  restartsAfter: number;
  /** Every level in its number is in digits. */
  legal: boolean;
  style: string | undefined;
}

interface List {
  levels: (Level | undefined)[];
  /** Shared by all the lists of one definition, which carry on from each other. */
  counts: (number | undefined)[];
  /** The levels at which this list has yet to start afresh. */
  restarts: Set<number>;
}

/** Counts a paragraph, and gives its marker and depth if it is in a list. */
export type Numbering = (style: Style, styleId: string | undefined) => { marker: string; depth: number } | undefined;

const TREES = { select: new Set(["w:abstractNum", "w:num"]), skip: new Set(["w:pPr", "w:lvlJc", "w:nsid", "w:tmpl"]) };
const LONGEST_PATTERN = 255;
const LARGEST_START = 2 ** 31;

export async function loadNumbering(parts: Package, path: string | undefined, styles: Styles): Promise<Numbering> {
  const definitions = new Map<string | undefined, XmlElement>();
  const instances = new Map<string | undefined, XmlElement>();
  if (path && parts.sizeOf(path)) {
    for await (const batch of treesOf(parts.xml(path), TREES)) {
      for (const element of batch) {
        if (element.name === "w:num") instances.set(attribute(element, "w:numId"), element);
        else definitions.set(attribute(element, "w:abstractNumId"), element);
      }
    }
  }
  const definitionOf = (id: string | undefined) => definitions.get(valueOf(instances.get(id), "w:abstractNumId"));
  const counts = new Map<XmlElement | undefined, List["counts"]>();
  const lists = new Map<string, List>();

  function makeList(id: string): List {
    let definition = definitionOf(id);
    const link = valueOf(definition, "w:numStyleLink");
    if (link) definition = definitionOf(styles(link).list) ?? definition;
    if (!counts.has(definition)) counts.set(definition, []);
    const list: List = { levels: [], counts: counts.get(definition)!, restarts: new Set() };
    const depthOf = (element: XmlElement): number => bounded(attribute(element, "w:ilvl"), 0, 8);
    for (const level of childrenOf(definition, "w:lvl").slice(0, 9)) list.levels[depthOf(level)] = levelOf(level);
    for (const override of childrenOf(instances.get(id), "w:lvlOverride")) {
      const depth = depthOf(override);
      const own = child(override, "w:lvl");
      const level = list.levels[depth] = own ? levelOf(own) : list.levels[depth];
      const start = valueOf(override, "w:startOverride");
      if (start === undefined || !level) continue;
      level.start = bounded(start, 0, LARGEST_START);
      list.restarts.add(depth);
    }
    return list;
  }

  return ({ list: id, level }, styleId) => {
    if (id === undefined || !instances.has(id)) return undefined;
    if (!lists.has(id)) lists.set(id, makeList(id));
    const list = lists.get(id)!;
    const depth = level ??
      Math.max(0, list.levels.findIndex((each) => styleId !== undefined && each?.style === styleId));
    const marker = nextMarker(list, depth);
    // With no marker, it is one more paragraph of the item before.
    return { marker, depth: marker ? depth : depth + 1 };
  };
}

function levelOf(element: XmlElement): Level {
  const [format] = descendants(element, "w:numFmt");
  // A custom format is named by its first numbers, as in "001, 002, 003, ...".
  const system = attribute(format, "w:format")?.split(",")[0] ?? attribute(format, "w:val") ?? "decimal";
  const pattern = (valueOf(element, "w:lvlText") ?? "").slice(0, LONGEST_PATTERN).replace(/\s+/g, " ");
  const font = attribute(child(element, "w:rPr", "w:rFonts"), "w:ascii");
  return {
    system,
    pattern: system === "bullet" ? bullet(isSymbolFont(font) ? symbolText(pattern, font) : pattern) : pattern,
    start: bounded(valueOf(element, "w:start"), 0, LARGEST_START),
    restartsAfter: bounded(valueOf(element, "w:lvlRestart") ?? "9", 0, 9),
    legal: isSet(child(element, "w:isLgl")),
    style: valueOf(element, "w:pStyle"),
  };
}

/** A box to tick says more than a bullet does, and a blank one only indents. */
function bullet(sign: string): string {
  return /^[☐☑☒]$/.test(sign) ? `- ${sign}` : sign.trim() && "-";
}

function nextMarker({ levels, counts, restarts }: List, depth: number): string {
  const level = levels[depth];
  if (!level) return "-";
  if (restarts.delete(depth)) counts[depth] = undefined;
  counts[depth] = (counts[depth] ?? level.start - 1) + 1;
  for (let above = 0; above < depth; above++) counts[above] ??= levels[above]?.start;
  for (let below = depth + 1; below < counts.length; below++) {
    if (depth < (levels[below]?.restartsAfter ?? 9)) counts[below] = undefined;
  }
  return level.pattern.replace(/%([1-9])/g, (_, digit) => {
    const { system = "none", start = 0 } = levels[digit - 1] ?? {};
    return numeral(
      counts[digit - 1] ?? start,
      level.legal && !/^(none|decimalZero)$/.test(system) ? "decimal" : system,
    );
  }).trim();
}
