// OpenDocument keeps all formatting in styles, even that of one bold word.
import { BOLD, CODE, HIDDEN, ITALIC, type Shape, STRIKE, SUBSCRIPT, SUPERSCRIPT } from "../markdown/paragraph.ts";
import { attribute, child, type XmlElement } from "../ooxml/tree.ts";

export interface Style extends Pick<Shape, "kind" | "heading"> {
  /** The styles of its text that it turns on. */
  on: number;
  /** And those that it turns off. */
  off: number;
  list?: string;
  font?: string;
  hiddenSlide?: boolean;
}

const NORMAL: Style = { on: 0, off: 0 };
const LONGEST_CHAIN = 32;

const SWITCHES: [attribute: string, style: number, on: RegExp][] = [
  ["fo:font-weight", BOLD, /bold|[6-9]00/],
  ["fo:font-style", ITALIC, /italic|oblique/],
  ["style:text-line-through-style", STRIKE, /^(?!none)/],
  ["style:text-position", SUPERSCRIPT, /^(super|[1-9])/],
  ["style:text-position", SUBSCRIPT, /^(sub|-)/],
  ["text:display", HIDDEN, /none/],
];

export class Styles {
  readonly #elements = new Map<string, XmlElement>();
  readonly #resolved = new Map<string, Style>();

  /** Takes the styles in a container of them. They replace any of the same names. */
  add(container: XmlElement | undefined): void {
    for (const element of container?.children ?? []) {
      const family = attribute(element, "style:family") ?? element.name;
      this.#elements.set(
        `${family} ${element.name === "text:outline-style" ? "" : attribute(element, "style:name")}`,
        element,
      );
    }
    this.#resolved.clear();
  }

  get(family: string, name: string | undefined, depth = 0): Style {
    if (name === undefined || depth > LONGEST_CHAIN) return NORMAL;
    const key = `${family} ${name}`;
    if (!this.#resolved.has(key)) {
      const element = this.#elements.get(key);
      const base = this.get(family, attribute(element, "style:parent-style-name"), depth + 1);
      this.#resolved.set(key, laidOver({ ...base, ...byName(name, base) }, element));
    }
    return this.#resolved.get(key)!;
  }

  list(name: string | undefined): XmlElement | undefined {
    return this.#elements.get(`text:list-style ${name}`);
  }

  /** The list style that numbers headings. */
  get outline(): XmlElement | undefined {
    return this.#elements.get("text:outline-style ");
  }
}

function byName(name: string, base: Style): Partial<Style> {
  if (name === "Title") return { heading: 1 };
  if (name === "Subtitle") return { heading: 0 };
  if (name === "Quotations") return { kind: "quote" };
  return /^(Preformatted_20_Text|Source(_20)?_Text)$/.test(name) ? { kind: "code", on: base.on | CODE } : {};
}

function laidOver(style: Style, element: XmlElement | undefined): Style {
  const properties = child(element, "style:text-properties");
  for (const [name, mark, pattern] of SWITCHES) {
    const value = attribute(properties, name);
    if (value === undefined) continue;
    style.on = pattern.test(value) ? style.on | mark : style.on & ~mark;
    style.off = pattern.test(value) ? style.off & ~mark : style.off | mark;
  }
  // A second declaration of a font is named with a digit after it, as in Symbol1.
  style.font = attribute(properties, "style:font-name")?.replace(/(?<! )\d$/, "") ?? style.font;
  style.list = attribute(element, "style:list-style-name") ?? style.list;
  style.hiddenSlide =
    attribute(child(element, "style:drawing-page-properties"), "presentation:visibility") === "hidden";
  return style;
}
