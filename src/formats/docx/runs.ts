// What lies inside a paragraph.
import { phrase } from "../markdown/blocks.ts";
import { place, unstyled } from "../markdown/drawings.ts";
import type { Change, Look, Paragraph } from "../markdown/paragraph.ts";
import { drawingBlocks, type DrawingScope } from "../ooxml/drawing.ts";
import { latex } from "../ooxml/math.ts";
import { addressOf } from "../ooxml/package.ts";
import { isSymbolFont, symbolText } from "../ooxml/symbols.ts";
import { attribute, child, isOn, type XmlElement } from "../ooxml/tree.ts";
import { valueOf, type WordDocument } from "./document.ts";
import { Fields, linkOf } from "./fields.ts";
import { textStyle } from "./styles.ts";

const CHARACTERS = new Map([
  ["w:tab", "\t"],
  ["w:ptab", "\t"],
  ["w:br", "\n"],
  ["w:cr", "\n"],
  ["w:noBreakHyphen", "-"],
]);

export function changeOf(element: XmlElement): Change {
  const tag = element.name === "w:ins" || element.name === "w:moveTo" ? "ins" : "del";
  return { tag, author: phrase(attribute(element, "w:author") ?? "", 80) };
}

/** One for each flow, since a field may run on through several paragraphs. */
export class Runs {
  readonly #document: WordDocument;
  readonly #scope: DrawingScope;
  readonly #fields = new Fields();

  constructor(document: WordDocument, scope: DrawingScope) {
    this.#document = document;
    this.#scope = scope;
  }

  /** Adds the children of `parent`, whose look so far is `look`. */
  add(paragraph: Paragraph, parent: XmlElement, look: Look): void {
    for (const element of parent.children) this.#element(paragraph, element, look);
  }

  #element(paragraph: Paragraph, element: XmlElement, look: Look): void {
    const { annotations, styles } = this.#document;
    switch (element.name) {
      case "w:pPr":
      case "w:rPr":
        return;
      case "w:r": {
        const properties = child(element, "w:rPr");
        if (!properties) return this.add(paragraph, element, look);
        const style = textStyle(look.style | styles(valueOf(properties, "w:rStyle")).text, properties);
        return this.add(paragraph, element, { style, link: look.link, change: look.change });
      }
      case "w:t":
      case "w:delText": {
        // A run's properties come first in it.
        const font = attribute(child(element.parent?.children[0], "w:rFonts"), "w:ascii");
        // A line feed in the XML is white space, not a break.
        const text = element.text.includes("\n") ? element.text.replace(/\r?\n/g, " ") : element.text;
        return this.#text(paragraph, isSymbolFont(font) ? symbolText(text, font) : text, look);
      }
      case "w:sym": {
        const font = attribute(element, "w:font");
        const sign = String.fromCharCode(parseInt(attribute(element, "w:char") ?? "", 16) || 0xfffd);
        return this.#text(paragraph, isSymbolFont(font) ? symbolText(sign, font) : sign, look);
      }
      case "w:ins":
      case "w:del":
      case "w:moveTo":
      case "w:moveFrom":
        return this.add(paragraph, element, { ...look, change: changeOf(element) });
      case "w:hyperlink": {
        const address = addressOf(this.#scope.relationships, attribute(element, "r:id"));
        const anchor = attribute(element, "w:anchor");
        return this.add(paragraph, element, { ...look, link: address && anchor ? `${address}#${anchor}` : address });
      }
      case "w:fldSimple":
        return this.add(paragraph, element, {
          ...look,
          link: linkOf(attribute(element, "w:instr") ?? "") ?? look.link,
        });
      case "w:fldChar":
        return this.#text(paragraph, this.#fields.mark(element), look);
      case "w:instrText":
      case "w:delInstrText":
        return this.#fields.instruct(element.text);
      case "w:footnoteReference":
      case "w:endnoteReference": {
        const kind = element.name === "w:footnoteReference" ? "footnote" : "endnote";
        const { label, note } = annotations.note(kind, attribute(element, "w:id"), {
          counted: !isOn(attribute(element, "w:customMarkFollows")) && look.change?.tag !== "del",
        });
        paragraph.add(label, unstyled(look));
        return void paragraph.attached.push(note);
      }
      case "w:commentRangeStart":
        return annotations.startSubject(attribute(element, "w:id"));
      case "w:commentRangeEnd":
        return annotations.endSubject(attribute(element, "w:id"));
      case "w:commentReference":
        return void paragraph.attached.push(() => annotations.comment(attribute(element, "w:id")));
      case "m:oMath":
        return paragraph.add(`$${latex(element)}$`, unstyled(look));
      case "m:oMathPara":
        return paragraph.add(`$$${latex(element)}$$`, unstyled(look));
      case "w:ruby":
        for (const base of element.children) if (base.name === "w:rubyBase") this.add(paragraph, base, look);
        paragraph.add("(", look);
        for (const reading of element.children) if (reading.name === "w:rt") this.add(paragraph, reading, look);
        return paragraph.add(")", look);
      case "w:drawing":
      case "w:pict":
      case "w:object":
        return place(paragraph, drawingBlocks(element, this.#scope), {
          look,
          floats: child(element, "wp:anchor") !== undefined,
        });
      case "mc:AlternateContent": {
        const before = paragraph.size;
        for (const choice of element.children) if (paragraph.size === before) this.add(paragraph, choice, look);
        return;
      }
      default:
        if (CHARACTERS.has(element.name)) this.#text(paragraph, CHARACTERS.get(element.name)!, look);
        else this.add(paragraph, element, look);
    }
  }

  #text(paragraph: Paragraph, text: string, look: Look): void {
    const { link } = this.#fields;
    this.#document.annotations.extendSubjects(text);
    paragraph.add(text, link ? { ...look, link } : look);
  }
}
