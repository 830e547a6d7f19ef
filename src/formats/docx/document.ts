import type { Package } from "../ooxml/package.ts";
import { attribute, child, type TreeOptions, type XmlElement } from "../ooxml/tree.ts";
import type { Annotations } from "./annotations.ts";
import type { Numbering } from "./numbering.ts";
import type { Styles } from "./styles.ts";

/** What the body shares with its notes, comments, headers and text boxes. */
export interface WordDocument {
  parts: Package;
  styles: Styles;
  numbering: Numbering;
  annotations: Annotations;
  shown: Set<string> | undefined;
}

const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/).map((name) => `w:${name}`));

/** Most of a document's XML is layout, which is dropped as it is parsed. So are the old values of changed formatting. */
export const PRUNED: TreeOptions = {
  skip: names(`
    pPrChange rPrChange tblPrChange trPrChange tcPrChange sectPrChange numberingChange
    spacing ind jc tabs pBdr shd keepNext keepLines widowControl contextualSpacing sz szCs color lang noProof bCs iCs u kern
    tblPr tblPrEx tblStylePr tblGrid tcW tcBorders tcMar vAlign cnfStyle trHeight sdtPr sdtEndPr
    proofErr bookmarkStart bookmarkEnd lastRenderedPageBreak latentStyles rsid rsids uiPriority`),
  // The commonest of them, as Word writes them. A font matters only if it draws symbols.
  drop:
    /<w:(?:rFonts(?![^<>]*(?:Symbol|Wingdings))|sz|szCs|lang|color|spacing|ind|jc|lsdException|uiPriority) [^<>]*"\/>/g,
  bare: names("p r t tr instrText delText sectPr"),
};

/** The value of one of an element's properties. */
export function valueOf(properties: XmlElement | undefined, name: string): string | undefined {
  return attribute(child(properties, name), "w:val");
}

/** A switch is on by being there, unless its value says otherwise. */
export function isSet(property: XmlElement | undefined): boolean {
  const value = attribute(property, "w:val");
  return property !== undefined && value !== "0" && value !== "false" && value !== "off";
}
