// What a style means for reading: a heading, a list, a quotation, code, emphasis or hidden text.
import { BOLD, CODE, HIDDEN, ITALIC, type Shape, STRIKE, SUBSCRIPT, SUPERSCRIPT } from "../markdown/paragraph.ts";
import type { Package } from "../ooxml/package.ts";
import { attribute, bounded, child, treesOf, type XmlElement } from "../ooxml/tree.ts";
import { isSet, PRUNED, valueOf } from "./document.ts";

export interface Style {
  /** From 1, or 0 for body text. */
  heading: number;
  kind?: Shape["kind"];
  list?: string;
  level?: number;
  /** The styles of its text. */
  text: number;
}

/** Finds a style by its id. */
export type Styles = (id: string | undefined) => Style;

const NORMAL: Style = { heading: 0, text: 0 };
const SWITCHES = new Map([
  ["w:b", BOLD],
  ["w:i", ITALIC],
  ["w:strike", STRIKE],
  ["w:dstrike", STRIKE],
  ["w:vanish", HIDDEN],
]);
const SCRIPTS = new Map([["superscript", SUPERSCRIPT], ["subscript", SUBSCRIPT]]);
const SELECT = new Set(["w:style"]);
const SKIP = new Set([...PRUNED.skip!, "w:rFonts", "w:link", "w:next", "w:tcPr"]);
const BODY_LEVEL = 9;
/** Far more than any real style is based on, and an end to loops. */
const LONGEST_CHAIN = 32;

export async function loadStyles(parts: Package, path: string | undefined): Promise<Styles> {
  const elements = new Map<string | undefined, XmlElement>();
  if (path && parts.sizeOf(path)) {
    for await (const batch of treesOf(parts.xml(path), { select: SELECT, skip: SKIP, drop: PRUNED.drop })) {
      for (const element of batch) elements.set(attribute(element, "w:styleId") ?? "", element);
    }
  }

  function resolve(id: string | undefined, depth: number): Style {
    if (id === undefined || depth > LONGEST_CHAIN) return NORMAL;
    const element = elements.get(id);
    const base = resolve(valueOf(element, "w:basedOn"), depth + 1);
    const style = paragraphStyle({ ...base, ...byName(valueOf(element, "w:name") ?? id) }, child(element, "w:pPr"));
    const code = style.kind === "code" ? CODE : 0;
    return { ...style, text: textStyle(style.text | code, child(element, "w:rPr")) };
  }

  const resolved = new Map<string | undefined, Style>();
  return (id) => {
    let style = resolved.get(id);
    if (!style) resolved.set(id, style = resolve(id, 0));
    return style;
  };
}

/** Built-in styles keep their English names in every language. */
function byName(name: string): Partial<Style> {
  const heading = /^heading ?([1-9])$/i.exec(name);
  if (heading) return { heading: Number(heading[1]) };
  if (/^title$/i.test(name)) return { heading: 1 };
  if (/^subtitle$/i.test(name)) return { heading: 0 };
  if (/^((intense )?quote|quotations|block text)$/i.test(name)) return { kind: "quote" };
  return /^(source (code|text)|verbatim char|(html )?(code|preformatted( text)?))$/i.test(name) ? { kind: "code" } : {};
}

/** `base` with a paragraph's properties laid over it. */
export function paragraphStyle(base: Style, properties: XmlElement | undefined): Style {
  const outline = valueOf(properties, "w:outlineLvl");
  const numbering = child(properties, "w:numPr");
  if (outline === undefined && !numbering) return base;
  const level = valueOf(numbering, "w:ilvl");
  return {
    ...base,
    heading: outline === undefined ? base.heading : (bounded(outline, 0, BODY_LEVEL) + 1) % (BODY_LEVEL + 1),
    list: valueOf(numbering, "w:numId") ?? base.list,
    level: level === undefined ? base.level : bounded(level, 0, 8),
  };
}

/** `base` with a run's properties laid over it. */
export function textStyle(base: number, properties: XmlElement | undefined): number {
  for (const property of properties?.children ?? []) {
    const style = SWITCHES.get(property.name);
    // Double strikethrough that is switched off says nothing of the single one.
    if (style && isSet(property)) base |= style;
    else if (style && property.name !== "w:dstrike") base &= ~style;
    else if (property.name === "w:vertAlign") {
      base = base & ~(SUPERSCRIPT | SUBSCRIPT) | (SCRIPTS.get(attribute(property, "w:val") ?? "") ?? 0);
    }
  }
  return base;
}
