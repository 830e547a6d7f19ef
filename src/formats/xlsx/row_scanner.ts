// Rows of any form, from the XML parser's events.
import { overLimit } from "../../format/failures.ts";
import { isOn } from "../ooxml/tree.ts";
import type { Attributes, XmlHandler } from "../ooxml/xml.ts";
import type { RowBuilder } from "./row_builder.ts";

/** `other` is told of each element outside the rows. */
export function rowScanner(builder: RowBuilder, maxHeldBytes: number, other?: XmlHandler["open"]): XmlHandler {
  let cell: Attributes = {};
  let formula: Attributes | undefined;
  let value = "", formulaText = "";
  let collecting: "value" | "formula" | undefined;
  let inPhonetic = false;
  let rowLength = 0;

  return {
    open(name, attributes) {
      if (name === "x:c") {
        cell = attributes();
        value = formulaText = "";
        formula = undefined;
      } else if (name === "x:v" || name === "x:t") {
        if (!inPhonetic) collecting = "value";
      } else if (name === "x:f") {
        formula = attributes();
        collecting = "formula";
      } else if (name === "x:row") {
        const { r, hidden } = attributes();
        builder.openRow(r, isOn(hidden));
        rowLength = 0;
      } else if (name === "x:is") value = "";
      else if (name === "x:rPh") inPhonetic = true;
      else other?.(name, attributes);
    },
    text(text) {
      if (collecting === undefined) return;
      if (collecting === "value") value += text;
      else formulaText += text;
      if ((rowLength += text.length) > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    },
    close(name) {
      if (collecting !== undefined) collecting = undefined;
      else if (name === "x:rPh") inPhonetic = false;
      else if (name === "x:row") builder.closeRow();
      else if (name === "x:c") {
        builder.nextCell(cell.r);
        builder.addCell(value, formula && builder.formula(formulaText, formula), cell.t, cell.s, cell.vm);
      }
    },
  };
}
