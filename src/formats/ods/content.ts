// All the sheets of an OpenDocument file are in one part, which is read through once.
import { invalidDocument } from "../../format/failures.ts";
import type { Package } from "../ooxml/package.ts";
import { ancestor, attribute, bounded, child, treesOf, type XmlElement } from "../ooxml/tree.ts";
import { MAX_COLUMN } from "../sheets/address.ts";
import type { Cell, Workbook } from "../sheets/model.ts";
import { type PackedBook, type PackedSheet, Packer } from "../sheets/packed.ts";
import { asTyped, cellFormula, cellMarks, cellText, drawnMarks } from "./cells.ts";

const SELECT = new Set([
  "style:style",
  "table:table-column",
  "table:table-row",
  "table:shapes",
  "table:named-expressions",
]);
/** These hold rows that are not a sheet's. */
const SKIP = new Set(["table:dde-links", "table:tracked-changes"]);

const isHidden = ({ attributes }: XmlElement): boolean => (attributes["table:visibility"] ?? "visible") !== "visible";
const columnsOf = ({ attributes }: XmlElement): number =>
  bounded(attributes["table:number-columns-repeated"], 1, MAX_COLUMN);

/** Where the reading of one sheet has got to. */
interface Place {
  table: XmlElement;
  sheet: PackedSheet;
  row: number;
  column: number;
}

export async function readContent(parts: Package): Promise<PackedBook> {
  const packer = new Packer(parts.context.limits.maxHeldBytes);
  const hiddenStyles = new Set<string | undefined>();
  const names: Workbook["names"] = [];
  let place: Place | undefined;

  for await (const batch of treesOf(parts.xml("content.xml"), { select: SELECT, skip: SKIP, textNodes: true })) {
    for (const element of batch) {
      if (attribute(child(element, "style:table-properties"), "table:display") === "false") {
        hiddenStyles.add(attribute(element, "style:name"));
      }
      if (element.name === "table:named-expressions") {
        for (const each of element.children) if (each.name !== "") names.push(nameOf(each));
      }
      const table = ancestor(element, "table:table");
      if (!table) continue;
      if (table !== place?.table) {
        const sheet = packer.startSheet(
          attribute(table, "table:name") ?? "",
          hiddenStyles.has(attribute(table, "table:style-name") ?? ""),
        );
        place = { table, sheet, row: 1, column: 1 };
      }
      if (element.name === "table:table-row") await addRow(element, place, packer, parts);
      else if (element.name === "table:table-column") addColumn(element, place);
      else if (element.name === "table:shapes") {
        for (const mark of drawnMarks(element, { row: 1, column: 1 })) packer.addMark(mark);
      }
    }
  }
  if (!place) throw invalidDocument("it has no sheets");
  return packer.finish(names);
}

function nameOf(element: XmlElement): Workbook["names"][number] {
  const formula = attribute(element, "table:cell-range-address") ?? attribute(element, "table:expression") ?? "";
  const sheet = attribute(ancestor(element, "table:table"), "table:name");
  return { name: attribute(element, "table:name") ?? "", formula: asTyped(formula), sheet };
}

function addColumn(element: XmlElement, place: Place): void {
  const first = place.column;
  place.column += columnsOf(element);
  if (isHidden(element) && first <= MAX_COLUMN) place.sheet.hiddenColumns.push([first, place.column - 1]);
}

/** A row or a cell may stand for many like it, which costs nothing if it is empty. */
async function addRow(element: XmlElement, place: Place, packer: Packer, { context }: Package): Promise<void> {
  const cells: Cell[] = [];
  let column = 1;
  for (const cell of element.children) {
    if (!cell.name.endsWith("table-cell")) continue;
    const text = cellText(cell);
    const address = { row: place.row, column };
    const formula = cellFormula(cell, address);
    for (const mark of cellMarks(cell, address)) packer.addMark(mark);
    const end = column + columnsOf(cell);
    if (text || formula) {
      if (end - 1 > MAX_COLUMN) throw invalidDocument(`row ${place.row} has too many columns`);
      for (; column < end; column++) cells.push({ column, text, formula });
    }
    column = end;
  }
  const first = place.row;
  place.row += bounded(element.attributes["table:number-rows-repeated"], 1, 2 ** 31);
  if (cells.length === 0) return;
  packer.expect(cells.length * (place.row - first));
  for (let number = first; number < place.row; number++) {
    packer.addRow({ number, hidden: isHidden(element), cells });
    if (number > first) await context.pace();
  }
}
