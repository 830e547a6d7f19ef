// What lies inside a paragraph.
import { append, type Block, commentLabel, labelled, phrase } from "../markdown/blocks.ts";
import { place, unstyled } from "../markdown/drawings.ts";
import { type Change, HIDDEN, type Look, type Paragraph } from "../markdown/paragraph.ts";
import { isSymbolFont, symbolText } from "../ooxml/symbols.ts";
import { attribute, bounded, child, descendants, isOn, type XmlElement } from "../ooxml/tree.ts";
import type { Flow } from "./flow.ts";
import { shapeBlocks } from "./shapes.ts";
import { inlineText } from "./text.ts";

const LONGEST_GAP = 100;
/** Enough of the elements after a comment to quote what it is about. */
const SUBJECT_ELEMENTS = 20;

export class Spans {
  readonly #flow: Flow;
  /** The tracked changes that the text has yet to reach, by id. */
  readonly #changes = new Map<string | undefined, XmlElement>();
  /** The change that the text lies in, which may run on through several paragraphs. */
  #change?: Change;

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** Takes the list of changes, which comes before the text. */
  track(changes: XmlElement): void {
    for (const region of changes.children) {
      const change = child(region, "text:insertion") ?? child(region, "text:deletion");
      if (change) this.#changes.set(attribute(region, "text:id") ?? attribute(region, "xml:id"), change);
    }
  }

  add(paragraph: Paragraph, parent: XmlElement, look: Look): void {
    for (const element of parent.children) this.#element(paragraph, element, look);
  }

  #element(paragraph: Paragraph, element: XmlElement, outer: Look): void {
    const look = this.#change && !outer.change ? { ...outer, change: this.#change } : outer;
    switch (element.name) {
      case "": {
        const text = element.text.replace(/[ \t\r\n]+/g, " ");
        return paragraph.add(paragraph.size === 0 ? text.trimStart() : text, look);
      }
      case "text:s":
        return paragraph.add(" ".repeat(bounded(attribute(element, "text:c"), 1, LONGEST_GAP)), look);
      case "text:tab":
        return paragraph.add("\t", look);
      case "text:line-break":
        return paragraph.add("\n", look);
      case "text:number":
        return;
      case "text:span": {
        const { on, off, font } = this.#flow.styles.get("text", attribute(element, "text:style-name"));
        if (isSymbolFont(font)) {
          for (const each of element.children) {
            each.text = each.text.replace(/[\uf020-\uf0ff]/g, (sign) => symbolText(sign, font));
          }
        }
        return this.add(paragraph, element, { ...outer, style: look.style & ~off | on });
      }
      case "text:a": {
        const address = attribute(element, "xlink:href");
        return this.add(paragraph, element, { ...outer, link: address?.startsWith("#") ? undefined : address });
      }
      case "text:hidden-text":
        return this.add(paragraph, element, {
          ...outer,
          style: look.style | (isOn(attribute(element, "text:is-hidden")) ? HIDDEN : 0),
        });
      case "text:ruby-text":
        return paragraph.add(`(${element.text})`, look);
      case "text:note": {
        const label = `[^${phrase(child(element, "text:note-citation")?.text ?? "", 20)}]`;
        paragraph.add(label, unstyled(look));
        return append(
          paragraph.attached,
          labelled(`${label}:`, this.#flow.blocks(child(element, "text:note-body")?.children ?? [])),
        );
      }
      case "office:annotation":
        return append(paragraph.attached, commentBlocks(element, this.#flow));
      case "text:change":
      case "text:change-start":
      case "text:change-end":
        return this.#changeMark(paragraph, element, look);
      default:
        if (element.name.startsWith("draw:")) this.#drawing(paragraph, element, look);
        else this.add(paragraph, element, outer);
    }
  }

  #drawing(paragraph: Paragraph, element: XmlElement, look: Look): void {
    const floats = attribute(element, "text:anchor-type") !== "as-char";
    place(paragraph, shapeBlocks(element, this.#flow), { look, floats });
  }

  #changeMark(paragraph: Paragraph, mark: XmlElement, look: Look): void {
    const id = attribute(mark, "text:change-id");
    const listed = this.#changes.get(id);
    this.#changes.delete(id);
    const author = phrase(child(listed, "office:change-info", "dc:creator")?.text ?? "", 80);
    const change: Change | undefined = listed && { tag: listed.name === "text:insertion" ? "ins" : "del", author };
    if (mark.name !== "text:change") {
      this.#change = change;
      return;
    }
    if (look.change?.tag === "del") return;
    // Deleted text is kept in the list, and this mark says where it stood.
    const content = listed?.children.filter(({ name }) => name && name !== "office:change-info") ?? [];
    const removed = content.flatMap((each) => /^text:[ph]$/.test(each.name) ? [each] : descendants(each, "text:p"));
    for (const [index, each] of removed.entries()) {
      if (index > 0) paragraph.add("\n", look);
      this.add(paragraph, each, { ...look, change });
    }
  }
}

export function commentBlocks(comment: XmlElement, flow: Flow): Block[] {
  const siblings = comment.parent?.children ?? [];
  const start = siblings.indexOf(comment) + 1;
  const following = siblings.slice(start, start + SUBJECT_ELEMENTS);
  const end = following.findIndex(({ name }) => name === "office:annotation-end");
  const label = commentLabel({
    author: child(comment, "dc:creator")?.text,
    date: child(comment, "dc:date")?.text,
    subject: attribute(comment, "office:name") && following.slice(0, Math.max(end, 0)).map(inlineText).join(""),
    reply: attribute(comment, "loext:parent-name") !== undefined,
    resolved: isOn(attribute(comment, "loext:resolved")),
  });
  return labelled(label, flow.blocks(comment.children));
}
