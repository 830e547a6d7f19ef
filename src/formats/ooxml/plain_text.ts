// DrawingML's text without its looks, for titles and labels.
import { descendants, type XmlElement } from "./tree.ts";

function textOf(element: XmlElement): string {
  if (element.name === "a:br") return "\n";
  return element.name === "a:t" ? element.text : element.children.map(textOf).join("");
}

/** The paragraphs inside that are not empty. */
export function paragraphsOf(element: XmlElement | undefined): string[] {
  return descendants(element, "a:p").map((paragraph) => textOf(paragraph).trim()).filter(Boolean);
}

/** Those paragraphs as one line. */
export function wordsOf(element: XmlElement | undefined): string {
  return paragraphsOf(element).join(" ").replace(/\s+/g, " ");
}
