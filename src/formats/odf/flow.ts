// The paragraphs, lists and tables of an OpenDocument text or slide.
import { append, type Block } from "../markdown/blocks.ts";
import { HIDDEN, Paragraph, type Shape, STRIKE } from "../markdown/paragraph.ts";
import { type Cell, Table } from "../markdown/table.ts";
import type { Gallery } from "../ooxml/picture.ts";
import { ancestor, attribute, bounded, isOn, type XmlElement } from "../ooxml/tree.ts";
import { Counter, DEEPEST } from "./counter.ts";
import { repeatsOf } from "./objects.ts";
import { shapeBlocks } from "./shapes.ts";
import { Spans } from "./spans.ts";
import { Styles } from "./styles.ts";

/** The list that an element lies in. */
interface Nesting {
  style: XmlElement | undefined;
  counter: Counter;
  depth: number;
}

const LONGEST_REPEATED = 100;

export class Flow {
  readonly styles: Styles = new Styles();
  readonly spans: Spans = new Spans(this);
  readonly gallery: Gallery;
  /** The lines of charts and formulas, which lie in parts of their own. */
  readonly objects: WeakMap<XmlElement, string[]> = new WeakMap();
  readonly #headings = new Counter();
  /** By the id of each list, and by the style of the last one, since a list may carry on from either. */
  readonly #counters = new Map<string | XmlElement | undefined, Counter>();
  readonly #tables = new WeakMap<XmlElement, Table>();

  constructor(gallery: Gallery) {
    this.gallery = gallery;
  }

  blocks(elements: XmlElement[]): Block[] {
    const blocks: Block[] = [];
    for (const element of elements) append(blocks, this.#block(element));
    return blocks;
  }

  #block(element: XmlElement): Block[] {
    if (element.name === "text:p" || element.name === "text:h") return this.#paragraph(element);
    if (element.name === "text:list") return this.#list(element);
    if (element.name === "table:table-row") return this.#row(element);
    return element.name.startsWith("draw:") ? shapeBlocks(element, this) : this.blocks(element.children);
  }

  #paragraph(element: XmlElement, item?: Shape): Block[] {
    const style = this.styles.get("paragraph", attribute(element, "text:style-name"));
    const shape: Shape = { heading: style.heading, kind: style.kind, ...item };
    if (element.name === "text:h") {
      shape.heading = bounded(attribute(element, "text:outline-level"), 1, DEEPEST + 1);
      if (!item && style.list !== "" && !isOn(attribute(element, "text:is-list-header"))) {
        shape.marker = this.#headings.next(
          this.styles.outline,
          shape.heading - 1,
          attribute(element, "text:start-value"),
        );
      }
    }
    const paragraph = new Paragraph();
    const marks = style.on & (HIDDEN | STRIKE) | (inHiddenSection(element) ? HIDDEN : 0);
    this.spans.add(paragraph, element, { style: marks });
    shape.numbersEmpty = !(marks & HIDDEN) && !ancestor(element, "draw:page");
    return paragraph.blocks(shape);
  }

  #list(list: XmlElement, outer?: Nesting): Block[] {
    const style = this.styles.list(attribute(list, "text:style-name")) ?? outer?.style;
    const counter = outer?.counter ?? this.#counter(list, style);
    const depth = outer ? Math.min(outer.depth + 1, DEEPEST) : 0;
    const blocks: Block[] = [];
    for (const item of list.children) {
      let numbered = item.name === "text:list-item";
      for (const element of item.children) {
        if (element.name === "text:list") append(blocks, this.#list(element, { style, counter, depth }));
        else if (element.name === "text:p" || element.name === "text:h") {
          const own = style ??
            this.styles.list(this.styles.get("paragraph", attribute(element, "text:style-name")).list);
          const marker = numbered ? counter.next(own, depth, attribute(item, "text:start-value")) : undefined;
          const continues = !numbered && item.name === "text:list-item";
          append(blocks, this.#paragraph(element, { marker, depth: continues ? depth + 1 : depth }));
          numbered = false;
        }
      }
    }
    return blocks;
  }

  #counter(list: XmlElement, style: XmlElement | undefined): Counter {
    const id = attribute(list, "text:continue-list");
    const continued = id || isOn(attribute(list, "text:continue-numbering"))
      ? this.#counters.get(id ?? style)
      : undefined;
    const counter = continued ?? new Counter();
    this.#counters.set(style, counter).set(attribute(list, "xml:id") ?? "", counter);
    return counter;
  }

  #row(row: XmlElement): Block[] {
    const cells: Cell[] = [];
    let spanned = 0;
    for (const cell of row.children) {
      if (!cell.name.endsWith("table-cell")) continue;
      const covered = cell.name === "table:covered-table-cell";
      const content = covered ? [] : this.blocks(cell.children);
      if (!covered) spanned = bounded(attribute(cell, "table:number-columns-spanned"), 1, Infinity);
      const repeats = repeatsOf(cell, cells.length);
      // Long content is not repeated, or cells inside cells would multiply.
      const again = repeats > 1 && content.join("").length > LONGEST_REPEATED ? ["[the same]"] : content;
      for (let made = 0; made < repeats; made++, spanned--) {
        if (covered) cells.push(spanned > 0 ? "left" : "above");
        else cells.push(made ? again : content);
      }
    }

    const holder = ancestor(row, "table:table") ?? row;
    if (!this.#tables.has(holder)) this.#tables.set(holder, new Table(this.gallery.parts.context));
    const blocks = this.#tables.get(holder)!.row(cells);
    const repeats = bounded(attribute(row, "table:number-rows-repeated"), 1, 2 ** 31);
    const filled = cells.some((cell) => typeof cell !== "string" && cell.length > 0);
    return repeats > 1 && filled ? [...blocks, `[${repeats} rows like that one]`] : blocks;
  }
}

function inHiddenSection(element: XmlElement | undefined): boolean {
  for (; element; element = element.parent) {
    if (element.name === "text:section" && element.attributes["text:display"] === "none") return true;
  }
  return false;
}
