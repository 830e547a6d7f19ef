// What a page holds besides its content: form values, comments and links.
import { oneLine } from "../../../base/quote.ts";
import type { Field } from "../layout/fields.ts";
import type { Box } from "../layout/frame.ts";
import { fieldOf, type FormField } from "./form_field.ts";
import type { OpenPage } from "./open_page.ts";
import { floatsOut, keyAt, type Pdf } from "./pdfium.ts";

export interface Annotations {
  fields: FormField[];
  /** A line for each comment and link. */
  lines: string[];
}

const [LINK, STAMP, POPUP, FILE_ATTACHMENT, WIDGET] = [2, 13, 16, 17, 20];
/** Lines and polygons, which PDFium draws only from a stored appearance, and then boxes, circles and ink. */
const [UNDRAWN_SHAPES, OTHER_SHAPES] = [[4, 7, 8], [5, 6, 15]];
/** Those that mark some of the page's text. */
const MARKINGS: Record<number, string> = { 9: "Highlight", 10: "Underline", 11: "Underline", 12: "Strikeout" };
const [HIDDEN, NOT_ON_SCREEN] = [0x02, 0x20];
const MAX_QUOTED_LENGTH = 200;
const MAX_NAME_LENGTH = 100;

const squeezed = (text: string): string => text.replace(/[\s\p{Cc}\ufffe]+/gu, " ").trim();

export const fieldLine = ({ name, value }: Field): string => `Field "${oneLine(name, MAX_NAME_LENGTH)}": ${value}`;

function stringOf(pdf: Pdf, annotation: number, key: string): string {
  return pdf.text((buffer, size) => pdf.api.FPDFAnnot_GetStringValue(annotation, keyAt(pdf, key), buffer, size)).trim();
}

function boxOf(pdf: Pdf, annotation: number): Box {
  pdf.api.FPDFAnnot_GetRect(annotation, pdf.out);
  const [left, top, right, bottom] = floatsOut(pdf, 4);
  return { left, right, top: Math.max(top, bottom), bottom: Math.min(top, bottom) };
}

/** A box for each line that it covers. */
function linesUnder(pdf: Pdf, annotation: number): Box[] {
  const { api, out } = pdf;
  const boxes = Array.from({ length: api.FPDFAnnot_CountAttachmentPoints(annotation) }, (_, index) => {
    api.FPDFAnnot_GetAttachmentPoints(annotation, index, out);
    const corners = floatsOut(pdf, 8);
    const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
    return { left: Math.min(...xs), right: Math.max(...xs), top: Math.max(...ys), bottom: Math.min(...ys) };
  });
  return boxes.length ? boxes : [boxOf(pdf, annotation)];
}

function textUnder({ pdf, textPage }: OpenPage, annotation: number): string {
  const texts = linesUnder(pdf, annotation).map(({ left, top, right, bottom }) => {
    // Any character that touches the box is taken, so the box keeps clear of its neighbours.
    const inset = Math.min(top - bottom, right - left) / 8;
    const [clear, deep] = [inset, inset / 4].map((foot) => {
      const box = [left + inset, top - inset, right - inset, bottom + foot];
      return pdf.text((buffer, size) => 2 * pdf.api.FPDFText_GetBoundedText(textPage, ...box, buffer, size / 2));
    });
    // An underscore lies at the very foot of the box, but so may the top of the next line.
    return deep.replace(/[_\s]/g, "") === clear.replace(/[_\s]/g, "") ? deep : clear;
  });
  return squeezed(texts.join(" "));
}

const quoted = (text: string, lead = ""): string => text && ` ${lead}"${oneLine(text, MAX_QUOTED_LENGTH)}"`;

function linkLine(open: OpenPage, annotation: number): string | undefined {
  const { api, document, bytes } = open.pdf;
  const link = api.FPDFAnnot_GetLink(annotation);
  const action = api.FPDFLink_GetAction(link);
  const [uri, file] = [
    bytes((buffer, size) => api.FPDFAction_GetURIPath(document, action, buffer, size)),
    bytes((buffer, size) => api.FPDFAction_GetFilePath(action, buffer, size)),
  ].map((path) => squeezed(new TextDecoder().decode(path)));
  const text = textUnder(open, annotation);
  const target = uri || file;
  if (target) return target.replace(/^mailto:/, "") === text ? undefined : `Link${quoted(text)}: ${target}`;

  // A number, as of a section or a citation, says by itself where it leads.
  if (/\d/.test(text) || !/\p{L}{2}/u.test(text)) return undefined;
  const destination = api.FPDFLink_GetDest(document, link);
  const page = destination && api.FPDFDest_GetDestPageIndex(document, destination) + 1;
  return page > 0 ? `Link${quoted(text)}: page ${page}` : undefined;
}

function commentLine(open: OpenPage, annotation: number, type: number): string | undefined {
  const { pdf } = open;
  const [contents, author] = ["Contents", "T"].map((key) => stringOf(pdf, annotation, key));
  const by = author && ` by ${oneLine(author, MAX_NAME_LENGTH)}`;
  const said = contents && `: ${oneLine(contents.replace(/\r\n?/g, "\n"), Infinity)}`;
  if (MARKINGS[type]) return `${MARKINGS[type]}${by}${quoted(textUnder(open, annotation), "of ")}${said}`;
  if (type === STAMP) return `Stamp${quoted(stringOf(pdf, annotation, "Name"))}${by}${said}`;
  const isUndrawn = UNDRAWN_SHAPES.includes(type) && !pdf.api.FPDFAnnot_HasKey(annotation, keyAt(pdf, "AP"));
  if ([...UNDRAWN_SHAPES, ...OTHER_SHAPES].includes(type)) {
    return `Drawing${by}${isUndrawn ? ", not shown" : ""}${said}`;
  }
  if (type !== FILE_ATTACHMENT) return said ? `Comment${by}${said}` : undefined;
  const file = pdf.api.FPDFAnnot_GetFileAttachment(annotation);
  const name = pdf.text((buffer, size) => pdf.api.FPDFAttachment_GetName(file, buffer, size));
  return `Attached file${quoted(name)}${by}, not shown${said}`;
}

export function annotationsOf(open: OpenPage): Annotations {
  const { pdf, page } = open;
  const { api } = pdf;
  const fields: FormField[] = [];
  // A link that wraps may be stored once for each line.
  const lines = new Set<string | undefined>();
  for (let index = 0, count = api.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    if (!annotation) continue;
    const type = api.FPDFAnnot_GetSubtype(annotation);
    if (type !== POPUP && !(api.FPDFAnnot_GetFlags(annotation) & (HIDDEN | NOT_ON_SCREEN))) {
      if (type === WIDGET) fields.push(...fieldOf(open, annotation, boxOf(pdf, annotation)));
      else lines.add(type === LINK ? linkLine(open, annotation) : commentLine(open, annotation, type));
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return { fields, lines: [...lines].flatMap((line) => line ?? []) };
}
