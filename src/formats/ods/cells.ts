// One cell of an OpenDocument sheet. The file holds its text as it was last displayed.
import { textInside, textOf } from "../odf/text.ts";
import { attribute, bounded, child, childrenOf, descendants, type XmlElement } from "../ooxml/tree.ts";
import { type Address, areaName, MAX_COLUMN } from "../sheets/address.ts";
import { hiddenValue } from "../sheets/row_text.ts";
import { commentMark } from "../sheets/comments.ts";
import type { PackedMark } from "../sheets/packed.ts";

/** For writers that give a value and leave it to the reader to display. */
const VALUES = [
  "office:string-value",
  "office:value",
  "office:date-value",
  "office:time-value",
  "office:boolean-value",
];
const MERGE_SPANS = ["table:number-rows-spanned", "table:number-columns-spanned"];
const FORMULA_SPANS = ["table:number-matrix-rows-spanned", "table:number-matrix-columns-spanned"];

export function cellText(cell: XmlElement): string {
  const paragraphs = childrenOf(cell, "text:p");
  const drawn = textOf(paragraphs);
  // Padding lines digits up on a screen, and means nothing here.
  const shown = cell.attributes["office:value"] === undefined ? drawn : drawn.trim();
  // A number too wide for its column may have been saved as it was drawn.
  if (shown !== "" && shown !== "###") return shown;
  const value = VALUES.map((name) => attribute(cell, name)).find((value) => value !== undefined);
  if (!value || shown || paragraphs.length === 0) return value ?? shown;
  if (Number(value) !== 0) return hiddenValue(value);
  // LibreOffice, which adds this attribute, leaves a zero blank only if its format does. pandas leaves every zero so.
  return attribute(cell, "calcext:value-type") ? "" : "0";
}

/** A formula or an address as it is typed: `of:=SUM([.A1:.A3])` is `SUM(A1:A3)`. */
export function asTyped(formula: string): string {
  return formula.replace(/^(\w+:)?=/, "").replace(
    /"[^"]*"|\[([^\][]*)\]/g,
    (all, address?: string) => address?.replace(/(^|:)\./g, "$1") ?? all,
  );
}

/** The name of the area that a merge or a formula covers, if that is more than its own cell. */
function spanOf({ attributes }: XmlElement, first: Address, [down, across]: string[]): string | undefined {
  const rows = bounded(attributes[down], 1, 2 ** 31);
  const columns = bounded(attributes[across], 1, MAX_COLUMN);
  if (rows === 1 && columns === 1) return undefined;
  return areaName({ first, last: { row: first.row + rows - 1, column: first.column + columns - 1 } });
}

export function cellFormula(cell: XmlElement, address: Address): string | undefined {
  const written = attribute(cell, "table:formula");
  if (!written) return undefined;
  const filled = spanOf(cell, address, FORMULA_SPANS);
  return asTyped(written) + (filled ? `, filling ${filled}` : "");
}

export function cellMarks(cell: XmlElement, first: Address): PackedMark[] {
  const merged = spanOf(cell, first, MERGE_SPANS);
  const marks: PackedMark[] = merged ? [{ ...first, kind: "merged", text: merged }] : [];
  for (const element of cell.children) {
    if (element.name === "text:p") {
      for (const link of descendants(element, "text:a")) {
        marks.push({ ...first, kind: "link", text: attribute(link, "xlink:href") ?? "" });
      }
    } else if (element.name === "office:annotation") {
      marks.push(commentMark(first, child(element, "dc:creator")?.text, textInside(element)));
    } else for (const mark of drawnMarks(element, first)) marks.push(mark);
  }
  return marks;
}

/** The pictures, charts and text of a shape, or of a group of them. */
export function drawnMarks(shape: XmlElement, address: Address): PackedMark[] {
  if (shape.name === "draw:g" || shape.name === "draw:a" || shape.name === "table:shapes") {
    return shape.children.flatMap((each) => drawnMarks(each, address));
  }
  const pathOf = (element: XmlElement): string => (attribute(element, "xlink:href") ?? "").replace(/^\.\/|\/$/g, "");
  const [object, image] = [child(shape, "draw:object"), child(shape, "draw:image")];
  if (object) return [{ ...address, kind: "chart", text: "", path: pathOf(object) }];
  if (image) {
    const text = child(shape, "svg:desc")?.text || child(shape, "svg:title")?.text || attribute(shape, "draw:name") ||
      "";
    return [{ ...address, kind: "picture", text, path: pathOf(image) }];
  }
  const text = textInside(shape);
  return text ? [{ ...address, kind: "text box", text }] : [];
}
