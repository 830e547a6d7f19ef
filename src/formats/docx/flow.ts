// Paragraphs and tables in order: the body, or one note, comment, header or text box.
import { append, type Block } from "../markdown/blocks.ts";
import { type Change, HIDDEN, Paragraph, STRIKE } from "../markdown/paragraph.ts";
import { type Cell, Table } from "../markdown/table.ts";
import { embeddedFile } from "../ooxml/drawing.ts";
import type { Relationships } from "../ooxml/package.ts";
import { ancestor, bounded, child, descendants, type XmlElement } from "../ooxml/tree.ts";
import { valueOf, type WordDocument } from "./document.ts";
import { changeOf, Runs } from "./runs.ts";
import { paragraphStyle, textStyle } from "./styles.ts";

/** What the body is cut into. A table comes a row at a time, so that a long one streams. */
export const BLOCKS: ReadonlySet<string> = new Set([
  "w:p",
  "w:tr",
  "w:sectPr",
  "w:altChunk",
  "w:commentRangeStart",
  "w:commentRangeEnd",
  "m:oMathPara",
  "mc:AlternateContent",
]);

/** Word's own limit. */
const MOST_COLUMNS = 63;

export class Flow {
  readonly #document: WordDocument;
  readonly #relationships: Relationships;
  readonly #runs: Runs;
  readonly #tables = new WeakMap<XmlElement, Table>();

  constructor(document: WordDocument, relationships: Relationships) {
    this.#document = document;
    this.#relationships = relationships;
    const textBox = (content: XmlElement): Block[] => new Flow(document, relationships).blocks(content.children);
    this.#runs = new Runs(document, { parts: document.parts, relationships, shown: document.shown, textBox });
  }

  /** `change` is that of the row which holds the elements. */
  blocks(elements: XmlElement[], change?: Change): Block[] {
    const blocks: Block[] = [];
    for (const element of elements) append(blocks, this.#block(element, change));
    return blocks;
  }

  #block(element: XmlElement, change: Change | undefined): Block[] {
    switch (element.name) {
      case "w:p":
        return this.#paragraph(element, change);
      case "w:tr":
        return this.#row(element, change);
      case "w:sectPr":
        return [() => this.#document.annotations.margins(element)];
      case "w:altChunk":
        return [embeddedFile(element, this.#relationships)];
      case "w:commentRangeStart":
      case "w:commentRangeEnd":
      case "m:oMathPara":
        return this.#paragraph({ ...element, children: [element] }, change);
      case "mc:AlternateContent":
        return this.blocks(element.children.slice(0, 1), change);
      default:
        return this.blocks(element.children, change);
    }
  }

  #paragraph(element: XmlElement, change: Change | undefined): Block[] {
    const { styles, numbering } = this.#document;
    const properties = child(element, "w:pPr");
    const styleId = valueOf(properties, "w:pStyle");
    const style = paragraphStyle(styles(styleId), properties);
    // A paragraph that is deleted leaves its number to the next.
    const item = child(properties, "w:rPr", "w:del") || child(properties, "w:rPr", "w:moveFrom")
      ? undefined
      : numbering(style, styleId);

    const paragraph = new Paragraph();
    // Emphasis that a whole style has is only its look.
    this.#runs.add(paragraph, element, { style: style.text & (HIDDEN | STRIKE), change });
    const numbersEmpty = item && !(textStyle(style.text, child(properties, "w:rPr")) & HIDDEN);
    const blocks = paragraph.blocks({ heading: style.heading, kind: style.kind, numbersEmpty, ...item });
    const section = child(properties, "w:sectPr");
    if (section) append(blocks, this.#block(section, change));
    return blocks;
  }

  #row(row: XmlElement, outer: Change | undefined): Block[] {
    const properties = child(row, "w:trPr");
    const tracked = child(properties, "w:del") ?? child(properties, "w:ins");
    const change = tracked ? changeOf(tracked) : outer;
    const cells: Cell[] = Array(bounded(valueOf(properties, "w:gridBefore"), 0, MOST_COLUMNS)).fill([]);
    for (const cell of descendants(row, "w:tc")) {
      const own = child(cell, "w:tcPr");
      const continues = (name: string): boolean => child(own, name) !== undefined && valueOf(own, name) !== "restart";
      const blocks = this.blocks(cell.children, change);
      cells.push(
        blocks.length > 0 ? blocks : continues("w:vMerge") ? "above" : continues("w:hMerge") ? "left" : blocks,
      );
      for (let span = bounded(valueOf(own, "w:gridSpan"), 1, MOST_COLUMNS); span > 1; span--) cells.push("left");
    }

    const holder = ancestor(row, "w:tbl") ?? row;
    if (!this.#tables.has(holder)) this.#tables.set(holder, new Table(this.#document.parts.context));
    return this.#tables.get(holder)!.row(cells);
  }
}
