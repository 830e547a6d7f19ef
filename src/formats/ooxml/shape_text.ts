// The text of a DrawingML shape or table cell.
import { append, type Block } from "../markdown/blocks.ts";
import { numeral } from "../markdown/numerals.ts";
import { BOLD, ITALIC, type Look, Paragraph, PLAIN, STRIKE, SUBSCRIPT, SUPERSCRIPT } from "../markdown/paragraph.ts";
import { latex } from "./math.ts";
import { addressOf, type Relationships } from "./package.ts";
import { isSymbolFont, symbolText } from "./symbols.ts";
import { attribute, bounded, child, descendants, isOn, type XmlElement } from "./tree.ts";

export interface ShapeTextOptions {
  relationships: Relationships;
  /** The list styles that the shape inherits, nearest first. */
  inherited?: (XmlElement | undefined)[];
  /** It is a slide's title. */
  title?: boolean;
}

const BULLETS = new Set(["a:buNone", "a:buChar", "a:buBlip", "a:buAutoNum"]);
const SYSTEMS: Record<string, string> = {
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
  circleNum: "decimalEnclosedCircle",
  ea1: "chineseCounting",
};

export function shapeText(
  body: XmlElement | undefined,
  { relationships, inherited = [], title }: ShapeTextOptions,
): Block[] {
  const paragraphs = body?.children.filter(({ name }) => name === "a:p") ?? [];
  if (title) {
    const whole = new Paragraph();
    for (const element of paragraphs) {
      addRuns(whole, element, relationships);
      whole.add("\n", PLAIN);
    }
    return whole.blocks({ heading: 1 });
  }

  const styles = [child(body, "a:lstStyle"), ...inherited];
  const blocks: Block[] = [];
  /** The numbered list that is running at each depth. */
  const running: ({ scheme: string; start: number; count: number } | undefined)[] = [];
  for (const element of paragraphs) {
    const paragraph = new Paragraph();
    addRuns(paragraph, element, relationships);
    if (paragraph.size === 0) continue;
    const own = child(element, "a:pPr");
    const depth = bounded(attribute(own, "lvl"), 0, 8);
    const bullet = [own, ...styles.map((style) => child(style, `a:lvl${depth + 1}pPr`))]
      .flatMap((properties) => properties?.children ?? []).find(({ name }) => BULLETS.has(name));

    let marker = bullet && bullet.name !== "a:buNone" ? "-" : undefined;
    const before = running[depth];
    running.length = depth;
    if (bullet?.name === "a:buAutoNum") {
      const scheme = attribute(bullet, "type") ?? "";
      const start = bounded(attribute(bullet, "startAt"), 1, 32767);
      const count = before?.scheme === scheme && before.start === start ? before.count + 1 : 0;
      running[depth] = { scheme, start, count };
      marker = autoNumber(scheme, start + count);
    }
    append(blocks, paragraph.blocks({ marker, depth }));
  }
  return blocks;
}

/** A scheme's name is a system and then its punctuation, as in `alphaLcParenR`. */
function autoNumber(scheme: string, value: number): string {
  const text = numeral(value, Object.entries(SYSTEMS).find(([prefix]) => scheme.startsWith(prefix))?.[1] ?? "decimal");
  if (scheme.endsWith("ParenBoth")) return `(${text})`;
  return text + (scheme.endsWith("ParenR") ? ")" : scheme.endsWith("Plain") ? "" : ".");
}

function addRuns(paragraph: Paragraph, parent: XmlElement | undefined, relationships: Relationships): void {
  for (const element of parent?.children ?? []) {
    if (element.name === "a:br") paragraph.add("\n", PLAIN);
    else if (element.name === "a:r" || element.name === "a:fld") {
      const properties = child(element, "a:rPr");
      const font = attribute(child(properties, "a:sym"), "typeface");
      let text = child(element, "a:t")?.text ?? "";
      if (isSymbolFont(font)) text = text.replace(/[\uf020-\uf0ff]/g, (sign) => symbolText(sign, font));
      paragraph.add(text.replaceAll("_x000B_", "\n"), lookOf(properties, relationships));
    } else {
      for (const equation of descendants(element, "m:oMath")) paragraph.add(`$${latex(equation)}$`, PLAIN);
    }
  }
}

function lookOf(properties: XmlElement | undefined, relationships: Relationships): Look {
  const baseline = parseFloat(attribute(properties, "baseline") ?? "0");
  const style = (isOn(attribute(properties, "b")) ? BOLD : 0) | (isOn(attribute(properties, "i")) ? ITALIC : 0) |
    (/^(sng|dbl)/.test(attribute(properties, "strike") ?? "") ? STRIKE : 0) |
    (baseline > 0 ? SUPERSCRIPT : baseline < 0 ? SUBSCRIPT : 0);
  return { style, link: addressOf(relationships, attribute(child(properties, "a:hlinkClick"), "r:id")) };
}
