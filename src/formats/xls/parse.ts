// Excel's binary workbooks through SheetJS, which reads a file whole and so runs off the thread.
import { type CellObject, read, set_cptable, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { asBuffer } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { JobContext } from "../../jobs/job.ts";
import { areaName, MAX_COLUMN } from "../sheets/address.ts";
import { commentMark } from "../sheets/comments.ts";
import type { Cell } from "../sheets/model.ts";
import { type PackedSheet, Packer } from "../sheets/packed.ts";
import { builtInPattern, type Displays, displays } from "../sheets/values.ts";
import { asTyped } from "../xlsx/formulas.ts";
import type { BinaryBook, BookLimits } from "./job.ts";
import { recordsOf } from "./records.ts";

const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};
/** The built-in formats that the library spells otherwise than they are shown, with their numbers. */
const RESPELLED = new Map([["m/d/yy", 14], ["m/d/yy h:mm", 22], ["mmss.0", 47]]);
const ZIP_START = 0x50;

set_cptable(codePages);

/** The library reports damage by throwing whatever it runs into. */
function load(bytes: Uint8Array): WorkBook {
  try {
    // Without `cellStyles` nothing is marked hidden, and without `sheetStubs` an empty cell loses its comment.
    return read(asBuffer(bytes), {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      cellStyles: true,
      sheetStubs: true,
    });
  } catch (error) {
    throw invalidDocument("its records cannot be read", error);
  }
}

export function parseBinary({ maxHeldBytes, maxBinaryWorkbookBytes }: BookLimits, context: JobContext): BinaryBook {
  const file = context.read(0, context.size);
  const { records, hasDrawings } = file[0] === ZIP_START
    ? { records: file, hasDrawings: false }
    : recordsOf(file, maxBinaryWorkbookBytes);
  const { SheetNames, Sheets, Workbook: about } = context.bounded(() => load(records));
  if (!SheetNames?.length) throw invalidDocument("it has no sheets");
  const displayOf = displays(Boolean(about?.WBProps?.date1904));
  const packer = new Packer(maxHeldBytes);
  for (const [index, name] of SheetNames.entries()) {
    context.checkpoint();
    // The library passes over a sheet that it fails on, which must not look like an empty one.
    if (!Sheets[name]) throw invalidDocument(`sheet ${index + 1} cannot be read`);
    pack(Sheets[name], packer.startSheet(name, Boolean(about?.Sheets?.[index]?.Hidden)), packer, displayOf);
  }
  const names = (about?.Names ?? []).filter(({ Name, Ref }) => Name && typeof Ref === "string" && Ref);
  return {
    ...packer.finish(
      names.map(({ Name, Ref, Sheet = -1 }) => ({ name: Name, formula: Ref, sheet: SheetNames[Sheet] })),
    ),
    hasDrawings,
    relationshipIds: (about?.Sheets ?? []).map((sheet) => (sheet as { strRelID?: string }).strRelID ?? ""),
  };
}

function valueText(
  { t: type, v: value, z: pattern = "General" }: CellObject,
  displayOf: Displays,
): string {
  if (value === undefined || value === null || type === "z") return "";
  if (type === "b") return value ? "TRUE" : "FALSE";
  if (type === "e") return ERRORS[value as number] ?? "#N/A";
  const id = typeof pattern === "number" ? pattern : RESPELLED.get(pattern);
  return displayOf(id === undefined ? String(pattern) : builtInPattern(id))(
    typeof value === "number" ? value : String(value),
  );
}

function pack(source: WorkSheet, sheet: PackedSheet, packer: Packer, displayOf: Displays): void {
  sheet.isChart = source["!type"] === "chart";
  if (sheet.isChart) return;
  for (const [index, column] of entriesOf(source["!cols"])) {
    if (column.hidden) sheet.hiddenColumns.push([index + 1, index + 1]);
  }
  for (const { s, e } of source["!merges"] ?? []) {
    const [first, last] = [s, e].map(({ r, c }) => ({ row: r + 1, column: c + 1 }));
    packer.addMark({ ...first, kind: "merged", text: areaName({ first, last }) });
  }
  for (const [rowIndex, row] of entriesOf<CellObject[]>(source["!data"])) {
    const cells: Cell[] = [];
    for (const [columnIndex, cell] of entriesOf(row)) {
      const address = { row: rowIndex + 1, column: columnIndex + 1 };
      if (address.column > MAX_COLUMN) throw invalidDocument(`row ${address.row} has too many columns`);
      const text = valueText(cell, displayOf);
      const formula = cell.f ? asTyped(String(cell.f)) : undefined;
      if (text || formula) cells.push({ column: address.column, text, formula });
      if (cell.l?.Target) packer.addMark({ ...address, kind: "link", text: cell.l.Target });
      for (const { a: author, t: comment = "" } of cell.c ?? []) packer.addMark(commentMark(address, author, comment));
    }
    packer.addRow({ number: rowIndex + 1, hidden: Boolean(source["!rows"]?.[rowIndex]?.hidden), cells });
  }
}

/** The items of an array that may be mostly holes. */
function entriesOf<Item>(items: Item[] = []): [number, Item][] {
  return Object.keys(items).map(Number).filter((index) => index >= 0 && items[index]).map((
    index,
  ) => [index, items[index]]);
}
