// Text without its looks, from trees that were made with `textNodes`.
import { attribute, bounded, descendants, type XmlElement } from "../ooxml/tree.ts";

export function inlineText(element: XmlElement): string {
  if (element.name === "office:annotation" || element.name === "draw:g") return "";
  if (element.name === "text:s") return " ".repeat(bounded(attribute(element, "text:c"), 1, 100));
  if (element.name === "text:tab") return "\t";
  if (element.name === "text:line-break") return "\n";
  return element.name === "" ? element.text : element.children.map(inlineText).join("");
}

export function textOf(paragraphs: XmlElement[]): string {
  return paragraphs.map(inlineText).join("\n");
}

/** The text of all the paragraphs inside. */
export function textInside(element: XmlElement | undefined): string {
  return textOf(descendants(element, "text:p")).trim();
}
