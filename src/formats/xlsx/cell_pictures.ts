// Pictures that are a cell's value. The cell itself holds only an error, and the number of its metadata.
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { attribute, child, childrenOf, descendants } from "../ooxml/tree.ts";
import { type StoredPicture, storedPicture } from "../sheets/pictures.ts";

/** The pictures by the `vm` of a cell, which leads to them through four parts. */
export async function readCellPictures(parts: Package, workbook: Relationships): Promise<Map<string, StoredPicture>> {
  const pictures = new Map<string, StoredPicture>();
  const listPath = related(workbook, "richValueRel");
  if (listPath === undefined) return pictures;
  const itemsOf = async (type: string) => (await parts.tree(related(workbook, type)))?.children ?? [];
  const [values, structures, list] = [
    await itemsOf("rdRichValue"),
    await itemsOf("rdRichValueStructure"),
    await itemsOf("richValueRel"),
  ];
  const targets = await parts.relationships(listPath);
  const metadata = await parts.tree(related(workbook, "sheetMetadata"));
  const rich = childrenOf(metadata, "x:futureMetadata").find((each) => attribute(each, "name") === "XLRICHVALUE");

  for (const [index, block] of childrenOf(child(metadata, "x:valueMetadata"), "x:bk").entries()) {
    const [pointer] = descendants(rich?.children[Number(attribute(child(block, "x:rc"), "v"))], "xlrd:rvb");
    const value = values[Number(attribute(pointer, "i"))];
    const keys = structures[Number(attribute(value, "s"))]?.children.map((key) => attribute(key, "n")) ?? [];
    const field = (key: string): string | undefined => value?.children[keys.indexOf(key)]?.text;
    const target = targets.get(attribute(list[Number(field("_rvRel:LocalImageIdentifier"))], "r:id") ?? "");
    if (!target || target.external) continue;
    pictures.set(String(index + 1), storedPicture(parts, target.target, field("Text") ?? ""));
  }
  return pictures;
}
