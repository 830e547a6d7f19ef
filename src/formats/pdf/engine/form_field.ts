import { oneLine } from "../../../base/quote.ts";
import type { Field } from "../layout/fields.ts";
import type { Box } from "../layout/frame.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut, keyAt } from "./pdfium.ts";

export interface FormField extends Field {
  /** A picture of the page may not show all of the value. */
  mayBeUnseen: boolean;
}

const [CHECK_BOX, RADIO_BUTTON, COMBO_BOX, LIST_BOX, TEXT_FIELD, SIGNATURE] = [2, 3, 4, 5, 6, 7];
const [MULTILINE, PASSWORD] = [1 << 12, 1 << 13];
/** What type that sizes itself to its box can shrink to and still be read. */
const LEAST_SIZE = 7;
const CHARACTER_WIDTH = 0.55;

function chosenOptions({ pdf: { api, text }, form }: OpenPage, widget: number): string {
  const indexes = Array.from({ length: api.FPDFAnnot_GetOptionCount(form, widget) }, (_, index) => index);
  return indexes.filter((index) => api.FPDFAnnot_IsOptionSelected(form, widget, index))
    .map((index) => text((buffer, size) => api.FPDFAnnot_GetOptionLabel(form, widget, index, buffer, size))).join(", ");
}

function overflows({ pdf, form }: OpenPage, widget: number, value: string, { left, top, right, bottom }: Box): boolean {
  const { api, out } = pdf;
  const size = api.FPDFAnnot_GetFontSize(form, widget, out) && floatsOut(pdf, 1)[0] || LEAST_SIZE;
  const room = api.FPDFAnnot_GetFormFieldFlags(form, widget) & MULTILINE ? (top - bottom) / size / 1.2 : 1;
  const width = Math.abs(right - left) / size / CHARACTER_WIDTH;
  return value.split("\n").reduce((lines, line) => lines + Math.ceil(line.length / width), 0) > Math.max(1, room);
}

/** Nothing for a button, an empty field or a password. */
export function fieldOf(open: OpenPage, widget: number, box: Box): FormField[] {
  const { pdf, pdf: { api, text }, form } = open;
  const type = form && api.FPDFAnnot_GetFormFieldType(form, widget);
  if (type < CHECK_BOX || type > SIGNATURE) return [];
  const [tip, ownName, stored] = ["AlternateName", "Name", "Value"].map((property) =>
    text((buffer, size) => api[`FPDFAnnot_GetFormField${property}`](form, widget, buffer, size)).trim()
  );
  const name = tip || ownName;
  if (type === CHECK_BOX || type === RADIO_BUTTON) {
    return [{ name, value: api.FPDFAnnot_IsChecked(form, widget) ? "[x]" : "[ ]", box, mayBeUnseen: false }];
  }
  if (type === SIGNATURE) {
    const isSigned = api.FPDFAnnot_HasKey(widget, keyAt(pdf, "V"));
    return isSigned ? [{ name, value: "[signed; not verified]", box, mayBeUnseen: false }] : [];
  }
  if (type === TEXT_FIELD && api.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD) return [];
  const isChoice = type === COMBO_BOX || type === LIST_BOX;
  const value = (isChoice && chosenOptions(open, widget) || stored).replace(/\r\n?/g, "\n");
  // A field's font seldom has more than Latin letters, and a list may be scrolled away from its choice.
  const mayBeUnseen = type === LIST_BOX || /[^\0-\xff]/.test(value) || overflows(open, widget, value, box);
  return value ? [{ name, value: oneLine(value, Infinity), box, mayBeUnseen }] : [];
}
