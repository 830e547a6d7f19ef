// The workbook part: which sheets there are, and what they share.
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { openPackage, related, type Relationships } from "../ooxml/package.ts";
import { attribute, child, childrenOf, isOn, type XmlElement } from "../ooxml/tree.ts";
import type { Sheet, Workbook } from "../sheets/model.ts";
import { workbookPieces } from "../sheets/render.ts";
import { DAYS_FROM_1900_TO_1904 } from "../sheets/values.ts";
import { readCellPictures } from "./cell_pictures.ts";
import { asTyped } from "./formulas.ts";
import type { Tables } from "./rows.ts";
import { type Book, sheetAt } from "./sheet.ts";
import { SharedStrings, unescapeText } from "./strings.ts";
import { readStyles } from "./styles.ts";

const DAYS_FROM_1900_TO_1970 = 25_569;

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const parts = await openPackage(file, options);
  const path = await parts.main();
  const root = await parts.tree(path);
  if (root?.name !== "x:workbook") throw invalidDocument("it has no workbook part");
  const relationships = await parts.relationships(path!);
  const date1904 = isOn(attribute(child(root, "x:workbookPr"), "date1904"));
  const unixEpoch = DAYS_FROM_1900_TO_1970 - (date1904 ? DAYS_FROM_1900_TO_1904 : 0);
  const strings = new SharedStrings(parts, related(relationships, "sharedStrings"));
  const readTables = async (): Promise<Tables> => ({
    strings,
    unixEpoch,
    awaitsCalculation: isOn(attribute(child(root, "x:calcPr"), "fullCalcOnLoad")),
    styles: await readStyles(parts, related(relationships, "styles"), date1904),
    pictures: await readCellPictures(parts, relationships),
  });
  let tables: Promise<Tables> | undefined;
  const book: Book = {
    parts,
    peoplePath: related(relationships, "person"),
    tables: () => tables ??= readTables(),
  };
  if (related(relationships, "vbaProject")) options.note("The workbook has macros, which are neither shown nor run.");
  try {
    yield* workbookPieces({ sheets: sheetsOf(root, relationships, book), names: namesOf(root) }, options);
  } finally {
    await strings.close();
  }
}

function sheetsOf(root: XmlElement, relationships: Relationships, book: Book): Sheet[] {
  const taken = new Set<string>();
  // A module of Excel 5 is listed as a sheet with no part.
  const elements = childrenOf(child(root, "x:sheets"), "x:sheet").filter((sheet) => attribute(sheet, "r:id") !== "");
  if (elements.length === 0) throw invalidDocument("it has no sheets");
  return elements.map((sheet, index) => {
    const relationship = relationships.get(attribute(sheet, "r:id") ?? "");
    if (!relationship) throw invalidDocument(`the part of sheet ${index + 1} is missing`);
    let name = unescapeText(attribute(sheet, "name") || `Sheet${index + 1}`);
    while (taken.has(name)) name += ` (${index + 1})`;
    taken.add(name);
    const hidden = /hidden/i.test(attribute(sheet, "state") ?? "");
    return { name, hidden, isChart: relationship.type === "chartsheet", ...sheetAt(relationship.target, book) };
  });
}

function namesOf(root: XmlElement): Workbook["names"] {
  const sheets = childrenOf(child(root, "x:sheets"), "x:sheet");
  return childrenOf(child(root, "x:definedNames"), "x:definedName")
    .filter((element) => !isOn(attribute(element, "hidden")))
    .map((element) => ({
      name: attribute(element, "name") ?? "",
      formula: asTyped(element.text),
      sheet: attribute(sheets[Number(attribute(element, "localSheetId"))], "name"),
    }));
}
